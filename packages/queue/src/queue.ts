import { setTimeout as sleep } from 'node:timers/promises';
import {
  groupCommit,
  type Log,
  type Running,
  StoreUnavailable,
  theRow,
  transact,
  withinDeadline,
} from '@postern/platform';
import type { Trace, TraceEvent } from '@postern/trace';
import { consume } from './consume.ts';
import type { Deliver } from './deliver-batches.ts';
import type { Entry } from './entry.ts';
import type { Jobs } from './jobs.ts';
import { listQueued, type QueuedMessage } from './operate.ts';
import { insertBatch, type Spool, writeBatch } from './spool.ts';

const COMMIT_DEADLINE_MS = 30_000;
const BATCH_LIMITS = { maxItems: 256, maxWeight: 4 << 20, weigh: ({ entry }: Waiting) => entry.content.length };

interface Waiting {
  entry: Entry;
  /** When the sender is told to try again. */
  deadline: number;
}

export interface QueueParts extends Spool {
  jobs: Jobs;
  trace: Trace;
  log: Log;
}

/** Mail that has been answered with 250 and is not yet in its mailboxes. */
export class Queue {
  readonly #parts: QueueParts;
  readonly #commit: (waiting: Waiting) => Promise<void>;

  constructor(parts: QueueParts) {
    this.#parts = parts;
    this.#commit = groupCommit(
      (group) => withinDeadline('queue', COMMIT_DEADLINE_MS, this.#commitBatch(group)),
      BATCH_LIMITS,
    );
  }

  /** Takes responsibility for a message. If this rejects, the sender must be told to try again. */
  commit(entry: Entry): Promise<void> {
    const deadline = Date.now() + COMMIT_DEADLINE_MS;
    return withinDeadline('queue', COMMIT_DEADLINE_MS, this.#commit({ entry, deadline }));
  }

  /** Throws if a commit is certain to fail. */
  checkConnected(): void {
    this.#parts.jobs.checkConnected();
  }

  consume(deliver: Deliver, shardsDown: () => number[]): Running {
    return consume(this.#parts, deliver, shardsDown);
  }

  /** Oldest first. */
  list(): AsyncGenerator<QueuedMessage> {
    return listQueued(this.#parts.database);
  }

  async measure(): Promise<{ waiting: number; parked: number; oldestDueSeconds: number }> {
    return theRow(
      await this.#parts.database<{ waiting: number; parked: number; oldestDueSeconds: number }[]>`
        select
          coalesce(sum(cardinality(sizes)) filter (where state <> 'parked'), 0) as waiting,
          coalesce(sum(cardinality(sizes)) filter (where state = 'parked'), 0) as parked,
          greatest(extract(epoch from now() - min(due_at) filter (where state <> 'parked')), 0)::float8 as oldest_due_seconds
        from queue_batches`,
    );
  }

  /** Those of the batches that are queued, but have no job even after a moment in which one could have been added. */
  async findJobless(batchIds: string[]): Promise<string[]> {
    const { jobs, database } = this.#parts;
    const withoutJob = async (ids: string[]) => {
      const found: string[] = [];
      for (const id of ids) if (!(await jobs.has(id))) found.push(id);
      return found;
    };
    const suspects = await withoutJob(batchIds);
    if (suspects.length === 0) return [];
    await sleep(1000);
    const rows = await database<{ id: string }[]>`
      select id from queue_batches where id = any(${await withoutJob(suspects)}::text[]) and state = 'queued'`;
    return rows.map(({ id }) => id);
  }

  close(): Promise<void> {
    return this.#parts.jobs.close();
  }

  /**
   * The bytes are synced, and then the row and the record of acceptance commit together. A crash before that commit
   * leaves an unreadable object, and a sender who tries again. After it, the job is a hint: if the job is never added,
   * or its store forgets it, the sweep finds the row and adds it again.
   */
  async #commitBatch(group: Waiting[]): Promise<void> {
    const { database, trace, jobs, log } = this.#parts;
    const entries = group.map(({ entry }) => entry);
    const deadline = Math.min(...group.map((waiting) => waiting.deadline));
    // The mail would be safe, but no worker could be woken for it. Told to try again, its sender can use another MX.
    jobs.checkConnected();
    // Behind a silent store, groups that are given up must not each wait their turn, with their bytes in memory.
    checkInTime(deadline);
    const batch = await writeBatch(this.#parts, entries);
    await transact(database, async (sql) => {
      checkInTime(deadline);
      await Promise.all([insertBatch(sql, batch), trace.record(sql, entries.map(acceptanceOf))]);
    });
    jobs.add([batch.id]).catch((err: unknown) => log.warn({ err, batch: batch.id }, 'job left to the sweep'));
  }
}

function checkInTime(deadline: number): void {
  if (Date.now() >= deadline) throw new StoreUnavailable('queue', 'a sender was already told to try again');
}

function acceptanceOf({ envelope }: Entry): TraceEvent {
  const { receivedAt, queueId, messageId, from, recipients, forwards = [], client, verdict } = envelope;
  return {
    at: receivedAt,
    kind: 'accepted',
    queueId,
    messageId,
    from,
    to: [...recipients, ...forwards].map(({ address }) => address),
    accountIds: recipients.map(({ accountId }) => accountId),
    client,
    detail: `dmarc=${verdict.dmarc}`,
  };
}
