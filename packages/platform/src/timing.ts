import { setTimeout as sleep } from 'node:timers/promises';
import { StoreUnavailable } from './errors.ts';
import type { Log } from './log.ts';

export const DAY_MS = 86_400_000;

export interface Running {
  /** Resolves when the work in progress has ended. */
  close(): Promise<void>;
}

/** Several things that stop together. */
export function together(parts: Running[]): Running {
  return {
    async close() {
      await Promise.all(parts.map((part) => part.close()));
    },
  };
}

/** Runs `task` now, and again `intervalMs` after each run ends. A failure is logged, and the next run goes ahead. */
export function repeat(
  log: Log,
  name: string,
  intervalMs: number,
  task: (signal: AbortSignal) => Promise<void>,
): Running {
  const stopping = new AbortController();
  const { signal } = stopping;
  const finished = (async () => {
    while (!signal.aborted) {
      await task(signal).catch((err: unknown) => log.warn({ err }, `${name} failed`));
      await sleep(intervalMs, undefined, { signal }).catch(() => {});
    }
  })();
  return {
    close() {
      stopping.abort();
      return finished;
    },
  };
}

/** Stops waiting for a store, without cancelling: PostgreSQL reports a cancelled wait for replicas as a success. */
export function withinDeadline<T>(store: string, ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new StoreUnavailable(store, `no answer in ${ms / 1000} s`));
    // If it is this thread that has stalled, the answer may be waiting unread. Sockets are read before immediates run.
    const timer = setTimeout(() => setImmediate(giveUp), ms);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
