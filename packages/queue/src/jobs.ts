/** BullMQ on either back end. A job is only an id that tells one worker where to look; the rows are the truth. */
import { type Log, redisArguments, type Running, StoreUnavailable, withinDeadline } from '@postern/platform';
import { checkRedis } from './check-redis.ts';

export interface JobStore {
  databaseUrl: string;
  redisUrl: string | undefined;
}

export interface Jobs {
  /** Throws if the back end is known to be down. */
  checkConnected(): void;
  /** Adding an id that already has a job does nothing. */
  add(ids: string[]): Promise<void>;
  has(id: string): Promise<boolean>;
  countWaiting(): Promise<number>;
  /** A job is gone once `handle` settles, either way. `stalls` counts the workers that died or froze while they had it. */
  work(concurrency: number, handle: (id: string, stalls: number) => Promise<void>): Running;
  close(): Promise<void>;
}

const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true };
/** Nothing reads BullMQ's own events. */
const STREAMS = { events: { maxLen: 1 } };

const WORKER_OPTIONS = {
  // A dead worker's jobs run again within ten seconds. A slow worker's may run twice, which handlers allow for.
  lockDuration: 5000,
  stalledInterval: 1500,
  maxStalledCount: 1_000_000,
  // After a refused connection, BullMQ would rest for 15 seconds.
  runRetryDelay: 1000,
};
const ANSWER_MS = 10_000;

export async function openJobs(name: string, { databaseUrl, redisUrl }: JobStore, log: Log): Promise<Jobs> {
  const backend = await (redisUrl === undefined ? onPostgres(name, databaseUrl) : onRedis(name, redisUrl));
  const { queue } = backend;
  const report = reportOnce(log);
  const answered = <T>(request: Promise<T>) => withinDeadline('job queue', ANSWER_MS, request);
  queue.on('error', report);
  await queue.waitUntilReady();

  return {
    checkConnected() {
      if (!backend.isConnected()) throw new StoreUnavailable('job queue', 'not connected');
    },
    async add(ids) {
      // On PostgreSQL each `addBulk` makes two temporary tables, which costs milliseconds and bloats the catalogues.
      for (const jobId of ids) await answered(queue.add(name, {}, { jobId, ...JOB_OPTIONS }));
    },
    has: async (id) => ['waiting', 'active'].includes(await answered(queue.getJobState(id))),
    countWaiting: () => answered(queue.getWaitingCount()),

    work(concurrency, handle) {
      const running = new Set<Promise<void>>();
      const worker = backend.startWorker(concurrency, async ({ id = '', stalledCounter }) => {
        const handled = handle(id, stalledCounter).catch((err: unknown) =>
          log.warn({ err, job: id }, `${name} job failed`),
        );
        running.add(handled);
        await handled.finally(() => running.delete(handled));
      });
      worker.on('error', report);
      return {
        async close() {
          // With its store down BullMQ would wait for ever; our own work is what must finish.
          await (backend.isConnected() ? answered(worker.close()).catch(report) : worker.close(true));
          await Promise.all(running);
        },
      };
    },

    async close() {
      await answered(queue.close()).catch(report);
      backend.disconnect();
    },
  };
}

type Processor = (job: { id?: string | undefined; stalledCounter: number }) => Promise<void>;

// The libraries load on first use, so that commands and roles without a queue do not pay for them.
async function onPostgres(name: string, connectionString: string) {
  const { createPostgresBackend, Queue, Worker } = await import('bullmq');
  const connection = { connectionString, migrate: true, min: 1, max: 2, idleTimeoutMillis: 20_000 };
  return {
    queue: new Queue(name, { connection, streams: STREAMS }, createPostgresBackend),
    startWorker: (concurrency: number, process: Processor) =>
      new Worker(name, process, { connection, concurrency, ...WORKER_OPTIONS }, createPostgresBackend),
    // The commit itself shows whether the database is there.
    isConnected: () => true,
    disconnect() {},
  };
}

async function onRedis(name: string, url: string) {
  const [{ Queue, Worker }, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
  const retryStrategy = (tries: number) => Math.min(tries * 100, 1000);
  const connection = new Redis(...redisArguments(url, { lazyConnect: true, enableOfflineQueue: false, retryStrategy }));
  const workerConnection = connection.duplicate({ enableOfflineQueue: true, maxRetriesPerRequest: null });
  await checkRedis(connection);
  return {
    queue: new Queue(name, { connection, streams: STREAMS }),
    startWorker: (concurrency: number, process: Processor) =>
      new Worker(name, process, { connection: workerConnection, concurrency, ...WORKER_OPTIONS }),
    isConnected: () => connection.status === 'ready',
    disconnect() {
      connection.disconnect();
      workerConnection.disconnect();
    },
  };
}

/** An outage raises the same error many times a second. */
function reportOnce(log: Log): (err: unknown) => void {
  let lastAt = 0;
  return (err) => {
    if (Date.now() - lastAt < ANSWER_MS) return;
    lastAt = Date.now();
    log.warn({ err }, 'job queue error');
  };
}
