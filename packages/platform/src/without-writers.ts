import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, type Sql, transact } from './database.ts';
import { errorCode } from './errors.ts';

const LOCK_NOT_AVAILABLE = '55P03';
const REST_MS = 2000;

/**
 * Runs a short transaction at a moment when nobody else is writing to some tables. New writers queue up behind its
 * lock, so it does not wait long for a slow one, but lets them by and tries again.
 */
export async function withoutWriters<T>(
  database: Database,
  tables: string[],
  work: (sql: Sql) => Promise<T>,
): Promise<T> {
  for (;;) {
    try {
      return await transact(database, async (sql) => {
        await sql`set local lock_timeout = '500ms'`;
        for (const table of tables) await sql`lock table ${sql(table)} in share mode`;
        return work(sql);
      });
    } catch (error) {
      if (errorCode(error) !== LOCK_NOT_AVAILABLE) throw error;
      await sleep(REST_MS);
    }
  }
}
