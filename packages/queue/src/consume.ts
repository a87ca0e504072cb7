/** The workers' side of the queue: takes jobs, opens their batches, and replaces jobs that are lost. */
import { MemoryBudget, repeat, repeatOnce, type Running, together } from '@postern/platform';
import { batchDelivery, type Deliver, parkUnreadable, trySuspect } from './deliver-batches.ts';
import type { QueueParts } from './queue.ts';
import { type Batch, deleteBytes, deleteOrphans, readEntries, sizeOf } from './spool.ts';

const CONCURRENT_BATCHES = 32;
const MEMORY_BYTES = 32 << 20;
/** A batch that was in so many workers when they died may be what killed them. */
const SUSPICIOUS_STALLS = 2;

export function consume(parts: QueueParts, deliver: Deliver, shardsDown: () => number[]): Running {
  const { database, jobs, log } = parts;
  const memory = new MemoryBudget(MEMORY_BYTES);
  const deliverBatch = batchDelivery(parts, deliver);

  async function handleJob(id: string, stalls: number): Promise<void> {
    const [batch] = await database<Batch[]>`select * from queue_batches where id = ${id} and state <> 'parked'`;
    if (!batch) return;
    const isSuspect = stalls >= SUSPICIOUS_STALLS || batch.crashes > 0;
    // A suspect takes the whole budget, and so runs alone.
    await memory.spend(isSuspect ? MEMORY_BYTES : sizeOf(batch), async () => {
      const entries = await readEntries(parts, batch).catch((error: unknown) => parkUnreadable(parts, batch, error));
      if (!entries) return;
      await (isSuspect ? trySuspect(parts, { batch, entries }, deliverBatch) : deliverBatch({ batch, entries }));
    });
  }

  return together([
    jobs.work(CONCURRENT_BATCHES, handleJob),
    repeat(log, 'queue sweep', 1000, () => sweep(parts, shardsDown())),
    repeat(log, 'postponed deletions', 5000, () => deleteBytes(parts, [])),
    repeatOnce(parts, 'spool clean-up', 3_600_000, () => deleteOrphans(parts)),
  ]);
}

/** Gives a job to each due batch that lacks one. This is how a deferred batch is retried, and a lost job replaced. */
async function sweep({ database, jobs }: QueueParts, shardsDown: number[]): Promise<void> {
  const due = await database<{ id: string }[]>`
    select id from queue_batches
    where state <> 'parked' and due_at <= now() and (waits_for <@ ${shardsDown}::int[]) is not true
    order by due_at limit 500`;
  if (due.length === 0) return;
  // Behind a backlog nearly all have jobs. The few that do not become the oldest in time.
  const isBacklog = (await jobs.countWaiting()) > 0;
  await jobs.add(due.slice(0, isBacklog ? 5 : undefined).map(({ id }) => id));
}
