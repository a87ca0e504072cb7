/** Tells workers where to look. A wake-up is only a hint: each worker also looks at the rows every few seconds. */
import type { Shards } from '@postern/mailstore';
import type { Sql } from '@postern/platform';

const CHANNEL = 'outbox';
/** A notification holds under 8,000 bytes. */
const MAX_PAYLOAD = 7000;

/** The destinations that have new mail, or null if anything may have changed. */
export type WakeListener = (shard: number, destinations: string[] | null) => void;

/** The notification goes out if and when the transaction commits. */
export async function wakeWorkers(sql: Sql, rows: { destination: string; state: string }[]): Promise<void> {
  const waiting = rows.filter(({ state }) => state !== 'held');
  if (waiting.length === 0) return;
  const payload = [...new Set(waiting.map(({ destination }) => destination))].join(' ');
  const isForLater = waiting.some(({ state }) => state === 'scheduled');
  await sql`select pg_notify(${CHANNEL}, ${isForLater || payload.length > MAX_PAYLOAD ? '' : payload})`;
}

export async function wakeAllWorkers(sql: Sql): Promise<void> {
  await sql`select pg_notify(${CHANNEL}, '')`;
}

export function listenForWork(shards: Shards, listener: WakeListener): Promise<void> {
  return shards.listen(
    CHANNEL,
    (payload, shard) => listener(shard, payload === '' ? null : payload.split(' ')),
    (shard) => listener(shard, null),
  );
}
