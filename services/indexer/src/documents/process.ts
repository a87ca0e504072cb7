/**
 * The entry point of the process that reads documents. The reading is done on a thread, so that this one is free to
 * watch the memory of the whole process: a limit on the heap would not count the buffers that a zip bomb fills.
 */
import { Worker } from 'node:worker_threads';

const MAX_BYTES = 512 * 2 ** 20;
const WATCH_MS = 20;

const die = () => process.kill(process.pid, 'SIGKILL');

const worker = new Worker(new URL('./thread.ts', import.meta.url)).on('exit', die);
worker.on('message', (report: object) => process.send?.(report));
process.on('message', (message) => worker.postMessage(message)).on('disconnect', die);
setInterval(() => process.memoryUsage.rss() > MAX_BYTES && die(), WATCH_MS);
