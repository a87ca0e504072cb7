import type { BlobShelf } from '@postern/blobs';
import { type Database, type Sql, withoutWriters } from '@postern/platform';

/**
 * The main database is seen first, so a message that has left the queue is in its shard's snapshot. Whatever goes the
 * other way, from a shard to the main database or to another shard, changes one of these tables, and waits a moment.
 */
const HANDING_OVER = ['outbox_recipients', 'pending_trace', 'departures'];

/** A transaction on each shard, in order. Together they lack no message that was accepted before the call. */
export async function openSnapshots(
  shelves: BlobShelf[],
  cleanUp: AsyncDisposableStack,
): Promise<{ shelf: BlobShelf; sql: Sql }[]> {
  const snapshots = [];
  for (const shelf of shelves) snapshots.push({ shelf, sql: await begin(shelf.database, cleanUp) });
  const others = shelves.slice(1).map(({ database }) => database);
  const transactions = snapshots.map(({ sql }) => sql);
  await withoutWriters(others, HANDING_OVER, async () => {
    // A transaction's first query fixes what it sees.
    for (const sql of transactions) await sql`select from schema_versions`;
  });
  return snapshots;
}

async function begin(database: Database, cleanUp: AsyncDisposableStack): Promise<Sql> {
  const connection = await database.reserve();
  cleanUp.defer(() => connection`rollback`.then(() => {}).finally(() => connection.release()));
  await connection`
    begin isolation level repeatable read read only;
    set local idle_in_transaction_session_timeout = 0`.simple();
  return connection;
}
