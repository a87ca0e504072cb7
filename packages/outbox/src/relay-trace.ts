/**
 * The trace is in the main database. An event on any other shard must still commit with what it describes, so it is
 * written there and passed on afterwards.
 */
import {
  awaitReplicas,
  groupCommitBy,
  json,
  type Log,
  repeat,
  type Running,
  type Sql,
  transact,
} from '@postern/platform';
import type { TraceEvent } from '@postern/trace';
import type { OutboxParts } from './model.ts';

const CHANNEL = 'pending_trace';
const PAGE_ROWS = 200;
const SWEEP_MS = 10_000;

type Parts = Pick<OutboxParts, 'trace' | 'mailstore'>;

/** Writes events in a transaction on a shard. */
export async function traceWithin({ trace }: Parts, sql: Sql, shard: number, events: TraceEvent[]): Promise<void> {
  if (shard === 0) return trace.record(sql, events);
  await sql`insert into pending_trace (events) values (${json(sql, events)}) returning pg_notify(${CHANNEL}, '')`;
}

/** Passes events on as they commit. Any number may run. */
export async function startTraceRelay(parts: Parts, log: Log): Promise<Running> {
  const { shards } = parts.mailstore;
  const relay = groupCommitBy<number>(
    (shard) => shard,
    (_, shard) => relayShard(parts, shard),
    { maxItems: Infinity },
  );
  const wake = (shard: number) => void relay(shard).catch((err: unknown) => log.warn({ err }, 'trace left on a shard'));
  await shards.listen(CHANNEL, (_, shard) => wake(shard), wake);
  return repeat(log, 'relaying the trace', SWEEP_MS, () => relayTrace(parts));
}

/** Brings the trace up to date with every shard that is up. */
export async function relayTrace(parts: Parts): Promise<void> {
  await parts.mailstore.shards.onEach(({ shard }) => relayShard(parts, shard));
}

/** The rows stay locked until they are in the trace, so they reach it in order. */
async function relayShard({ mailstore, trace }: Parts, shard: number): Promise<void> {
  for (let isFull = shard !== 0; isFull;) {
    const { database } = mailstore.shelf(shard);
    isFull = await transact(database, async (sql) => {
      const rows = await sql<{ id: number; key: string; events: TraceEvent[] }[]>`
        select id, key, events from pending_trace order by id limit ${PAGE_ROWS} for update`;
      if (rows.length === 0) return false;
      await awaitReplicas(database);
      await trace.recordOnce(rows);
      await sql`delete from pending_trace where id = any(${rows.map(({ id }) => id)}::bigint[])`;
      return rows.length === PAGE_ROWS;
    });
  }
}
