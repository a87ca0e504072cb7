export * from './events.ts';
export * from './follow.ts';
export * from './schema.ts';
export * from './trace.ts';
