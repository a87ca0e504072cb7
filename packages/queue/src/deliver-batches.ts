/** What becomes of a batch: delivered, postponed, split or parked. Its row goes only after its deliveries have committed. */
import { describeError, groupCommit, isOutage, transact } from '@postern/platform';
import type { TraceEvent } from '@postern/trace';
import type { Entry } from './entry.ts';
import type { QueueParts } from './queue.ts';
import { type Batch, deleteBytes, insertBatch, sizeOf, writeBatch } from './spool.ts';

export interface Delivered {
  events: TraceEvent[];
  /** Entries with only those of their recipients whose shard is down, or whose account is being moved. */
  postponed: Entry[];
}

/** Delivers or postpones all the entries, or throws. It may be given an entry again, and must then do nothing twice. */
export type Deliver = (entries: Entry[]) => Promise<Delivered>;

export interface Opened {
  batch: Batch;
  entries: Entry[];
}

/** What became of a batch: its events, and the batches in which what is unfinished goes on. */
interface Result {
  batch: Batch;
  events: TraceEvent[];
  splits: Batch[];
}

/** The waits after a message's own failures. After the last it is parked. A store's outage is not counted. */
const RETRY_SECONDS = [1, 10, 60, 600];
const POSTPONED_MS = 1000;
/** A message is parked once so many workers have died with no other batch in hand. */
const MAX_CRASHES = 3;
/** 512 small messages, or 12 MB. A larger group keeps its first message waiting, and its buffers grow old and costly to free. */
const GROUP_LIMITS = {
  maxItems: Infinity,
  maxWeight: 512,
  weigh: ({ batch, entries }: Opened) => entries.length + sizeOf(batch) / (24 * 1024),
};

/** Batches are delivered in groups, one group at a time. While a group's rows are deleted, the next is delivered. */
export function batchDelivery(parts: QueueParts, deliver: Deliver): (opened: Opened) => Promise<void> {
  const results = new WeakMap<Batch, Result>();
  const deliverInGroup = groupCommit<Opened>(async (group) => {
    for (const result of await deliverGroup(parts, deliver, group)) results.set(result.batch, result);
  }, GROUP_LIMITS);
  const settleInGroup = groupCommit<Result>((group) => settle(parts, group), { maxItems: Infinity });

  return async (opened) => {
    await deliverInGroup(opened);
    const result = results.get(opened.batch);
    if (result) await settleInGroup(result);
  };
}

/**
 * Finds a message that kills its worker, as by taking all its memory. A dead worker can record nothing, so a crash is
 * counted beforehand and taken back afterwards. A batch that has crashed is split, and its messages are tried one by one.
 */
export async function trySuspect(
  parts: QueueParts,
  opened: Opened,
  deliver: (opened: Opened) => Promise<void>,
): Promise<void> {
  const { batch, entries } = opened;
  const { id, attempts, crashes } = batch;
  if (crashes > 0 && entries.length > 1) {
    const splits: Batch[] = [];
    for (const entry of entries) {
      splits.push({ ...(await writeBatch(parts, [entry])), state: 'deferred', attempts, crashes, dueAt: new Date() });
    }
    return settle(parts, [{ batch, events: [], splits }]);
  }
  if (crashes >= MAX_CRASHES) return park(parts, batch, `${crashes} workers died while they were delivering it`);

  await parts.database`update queue_batches set crashes = crashes + 1 where id = ${id}`;
  await deliver(opened).finally(() => parts.database`update queue_batches set crashes = 0 where id = ${id}`);
}

async function deliverGroup(parts: QueueParts, deliver: Deliver, group: Opened[]): Promise<Result[]> {
  try {
    const delivered = await deliver(group.flatMap(({ entries }) => entries));
    const events = Map.groupBy(delivered.events, ({ queueId }) => queueId);
    const results = group.map(({ batch }) => {
      const own = batch.envelopes.flatMap(({ queueId }) => events.get(queueId) ?? []);
      return postpone(parts, { batch, events: own, splits: [] }, delivered.postponed);
    });
    return (await Promise.all(results)).flat();
  } catch (error) {
    if (isOutage(error)) throw error;
    const results: Result[] = [];
    for (const opened of group) results.push(...(await deliverSingly(parts, deliver, opened)));
    return results;
  }
}

/** Finds the messages that fail, so that their neighbours can go on. */
async function deliverSingly(parts: QueueParts, deliver: Deliver, { batch, entries }: Opened): Promise<Result[]> {
  const result: Result = { batch, events: [], splits: [] };
  const waiting: Entry[] = [];
  for (const entry of entries) {
    try {
      const { events, postponed } = await deliver([entry]);
      result.events.push(...events);
      waiting.push(...postponed);
    } catch (err) {
      if (isOutage(err)) throw err;
      const { queueId } = entry.envelope;
      const wait = RETRY_SECONDS[batch.attempts];
      const state = wait === undefined ? 'parked' : 'deferred';
      const lastError = describeError(err);
      const dueAt = new Date(Date.now() + (wait ?? 0) * 1000);
      parts.log.error({ err, queueId }, `message ${state}`);
      result.splits.push({
        ...(await writeBatch(parts, [entry])),
        state,
        attempts: batch.attempts + 1,
        dueAt,
        lastError,
      });
      result.events.push({ at: Date.now(), kind: state, queueId, detail: lastError });
    }
  }
  return postpone(parts, result, waiting);
}

/** Moves the batch's share of `postponed` to a batch of its own. One that has got nowhere keeps its row, and has no result. */
async function postpone(parts: QueueParts, result: Result, postponed: Entry[]): Promise<Result[]> {
  const { batch, events, splits } = result;
  const waiting = postponed.filter(({ envelope }) =>
    batch.envelopes.some(({ queueId }) => queueId === envelope.queueId),
  );
  if (waiting.length === 0) return [result];
  const waitsFor = [...new Set(waiting.flatMap(({ envelope }) => envelope.recipients.map(({ shard }) => shard)))];
  const dueAt = new Date(Date.now() + POSTPONED_MS);
  if (batch.waitsFor && events.length === 0) {
    await parts.database`update queue_batches set due_at = ${dueAt}, waits_for = ${waitsFor}::int[] where id = ${batch.id}`;
    return [];
  }
  const lastError = `Waiting for shard ${waitsFor.join(', ')}, which is down or is moving the account`;
  const { attempts } = batch;
  splits.push({ ...(await writeBatch(parts, waiting)), state: 'deferred', attempts, dueAt, waitsFor, lastError });
  for (const { queueId, recipients } of waiting.map(({ envelope }) => envelope)) {
    const to = recipients.map(({ address }) => address);
    events.push({ at: Date.now(), kind: 'deferred', queueId, to, detail: lastError });
  }
  return [result];
}

/**
 * If two workers ran a batch, the one that deletes its row tells the story and deletes the bytes. Only that one knows
 * that the deletion is on a standby too, and that no failover brings the row back.
 */
async function settle(parts: QueueParts, results: Result[]): Promise<void> {
  const ids = results.map(({ batch }) => batch.id);
  const finished = await transact(parts.database, async (sql) => {
    const deleted = await sql<{ id: string }[]>`delete from queue_batches where id = any(${ids}::text[]) returning id`;
    const ours = deleted.flatMap(({ id }) => results.find(({ batch }) => batch.id === id) ?? []);
    await Promise.all([
      parts.trace.record(
        sql,
        ours.flatMap(({ events }) => events),
      ),
      ...ours.flatMap(({ splits }) => splits.map((split) => insertBatch(sql, split))),
    ]);
    return ours.map(({ batch }) => batch.id);
  });
  await deleteBytes(parts, finished);
}

export async function parkUnreadable(parts: QueueParts, batch: Batch, error: unknown): Promise<undefined> {
  if (isOutage(error)) throw error;
  await park(parts, batch, `The spooled bytes cannot be read: ${describeError(error)}`);
}

/** If another worker has just finished the batch, its row is gone too and nothing happens. */
async function park({ database, trace, log }: QueueParts, batch: Batch, detail: string): Promise<void> {
  const events = batch.envelopes.map(({ queueId }): TraceEvent => ({
    at: Date.now(),
    kind: 'parked',
    queueId,
    detail,
  }));
  await transact(database, async (sql) => {
    const { count } = await sql`
      update queue_batches set state = 'parked', crashes = 0, last_error = ${detail} where id = ${batch.id}`;
    if (count === 0) return;
    await trace.record(sql, events);
    for (const { queueId } of events) log.error({ queueId, detail }, 'message parked');
  });
}
