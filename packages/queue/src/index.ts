export type { Deliver, Delivered } from './deliver-batches.ts';
export * from './entry.ts';
export { type Jobs, type JobStore, openJobs } from './jobs.ts';
export * from './operate.ts';
export { Queue } from './queue.ts';
export { queueSchema } from './schema.ts';
export { findLostBatches, listQueuedBefore, listSpooled, SPOOL_HOLD } from './spool.ts';
