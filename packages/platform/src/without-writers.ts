import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, transact } from './database.ts';
import { errorCode } from './errors.ts';

const LOCK_NOT_AVAILABLE = '55P03';
const REST_MS = 2000;

/**
 * Runs short work at a moment when nobody else is writing to some tables. New writers queue up behind its locks,
 * so it does not wait long for a slow one, but lets them by and tries again.
 */
export async function withoutWriters(
  databases: Database[],
  tables: string[],
  work: () => Promise<void>,
): Promise<void> {
  function lockFrom(index: number): Promise<void> {
    const database = databases[index];
    if (!database) return work();
    return transact(database, async (sql) => {
      await sql`set local lock_timeout = '500ms'`;
      for (const table of tables) await sql`lock table ${sql(table)} in share mode`;
      await lockFrom(index + 1);
    });
  }
  for (;;) {
    try {
      return await lockFrom(0);
    } catch (error) {
      if (errorCode(error) !== LOCK_NOT_AVAILABLE) throw error;
      await sleep(REST_MS);
    }
  }
}
