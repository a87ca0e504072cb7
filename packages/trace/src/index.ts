export * from './activity.ts';
export * from './events.ts';
export * from './follow.ts';
export * from './schema.ts';
export * from './stories-for.ts';
export * from './trace.ts';
