/** The operator's actions on accepted mail. None needs a job: the sweep finds a batch that has become due. */
import { type Database, isOutage, PosternError, transact } from '@postern/platform';
import type { Trace, TraceKind } from '@postern/trace';
import type { Entry, Envelope } from './entry.ts';
import { type Batch, type BatchState, deleteBytes, insertBatch, readEntries, type Spool, writeBatch } from './spool.ts';

const PAGE_BATCHES = 200;

export interface QueuedMessage extends Envelope {
  batchId: string;
  /** To a worker, held mail is parked mail. */
  state: BatchState | 'held';
  attempts: number;
  dueAt: Date;
  size: number;
  lastError: string | null;
}

export interface Disposal {
  /** What becomes of the messages, and the event that says so. */
  event: Extract<TraceKind, 'retried' | 'released' | 'held' | 'bounced' | 'removed'>;
  reason: string;
}

/** Oldest first. */
export async function* listQueued(database: Database): AsyncGenerator<QueuedMessage> {
  for (let after = ''; ;) {
    const batches = await database<(Batch & { isHeld: boolean })[]>`
      select * from queue_batches where id > ${after} order by id limit ${PAGE_BATCHES}`;
    if (batches.length === 0) return;
    for (const { id, state, isHeld, attempts, dueAt, lastError, envelopes, sizes } of batches) {
      const shared = { batchId: id, state: isHeld ? ('held' as const) : state, attempts, dueAt, lastError };
      yield* envelopes.map((envelope, index) => ({ ...envelope, ...shared, size: sizes[index] ?? 0 }));
      after = id;
    }
  }
}

/** The batch's messages; none if it has been delivered meanwhile. */
export async function readQueued(spool: Spool, batchId: string): Promise<Entry[]> {
  const [batch] = await spool.database<Batch[]>`select * from queue_batches where id = ${batchId}`;
  return batch ? readEntries(spool, batch) : [];
}

/** Disposes of some messages of one batch; the others go on in a new one. False if the batch has been delivered. */
export async function disposeOf(
  parts: Spool & { trace: Trace },
  batchId: string,
  queueIds: string[],
  { event, reason }: Disposal,
): Promise<boolean> {
  const isChosen = ({ queueId }: Envelope) => queueIds.includes(queueId);
  const isKept = event !== 'bounced' && event !== 'removed';
  const isHeld = event === 'held';

  const obsolete = await transact(parts.database, async (sql) => {
    const [batch] = await sql<(Batch & { isHeld: boolean })[]>`
      select * from queue_batches where id = ${batchId} for update`;
    if (!batch) return undefined;
    let chosenId = batchId;
    if (!batch.envelopes.every(isChosen)) {
      const entries = await readToSplit(parts, batch);
      const { chosen = [], others = [] } = Object.groupBy(entries, ({ envelope }) =>
        isChosen(envelope) ? 'chosen' : 'others',
      );
      const { state, attempts, lastError } = batch;
      const rest = { ...(await writeBatch(parts, others)), attempts, lastError, dueAt: batch.dueAt };
      await insertBatch(sql, { ...rest, state: state === 'parked' ? state : 'deferred' });
      await sql`update queue_batches set is_held = ${batch.isHeld} where id = ${rest.id}`;
      const split = isKept ? await writeBatch(parts, chosen) : undefined;
      if (split) await insertBatch(sql, { ...split, attempts, lastError });
      chosenId = split?.id ?? '';
    }
    if (isKept) {
      await sql`
        update queue_batches
        set state = ${isHeld ? 'parked' : 'deferred'}, is_held = ${isHeld}, due_at = now(),
          last_error = case when ${isHeld}::boolean then ${reason} when not is_held then last_error end
        where id = ${chosenId}`;
    }
    const isObsolete = !isKept || chosenId !== batchId;
    if (isObsolete) await sql`delete from queue_batches where id = ${batchId}`;

    const events = batch.envelopes.filter(isChosen).map(({ queueId, recipients }) => ({
      at: Date.now(),
      kind: event,
      queueId,
      to: recipients.map(({ address }) => address),
      accountIds: recipients.map(({ accountId }) => accountId),
      detail: reason,
    }));
    await parts.trace.record(sql, events);
    return isObsolete;
  });
  if (obsolete) await deleteBytes(parts, [batchId]);
  return obsolete !== undefined;
}

async function readToSplit(spool: Spool, batch: Batch): Promise<Entry[]> {
  try {
    return await readEntries(spool, batch);
  } catch (cause) {
    if (isOutage(cause)) throw cause;
    const ids = batch.envelopes.map(({ queueId }) => queueId).join(' ');
    throw new PosternError('badFilter', `These were stored together and cannot be read. Name them all: ${ids}`, {
      cause,
    });
  }
}
