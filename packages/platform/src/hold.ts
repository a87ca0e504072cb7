/**
 * A hold lets a reader of an old snapshot keep others from deleting what that snapshot refers to. The reader takes the
 * hold and then its snapshot. A deleter commits the removal of its reference, and then asks `isHeld`: if it is not, any
 * snapshot that is still to be taken lacks the reference. A crash ends the hold.
 */
import type { Database, Sql } from './database.ts';

/** Holders of one name take turns. */
export async function holding<T>(database: Database, name: string, work: () => Promise<T>): Promise<T> {
  const connection = await database.reserve();
  try {
    await connection`select pg_advisory_lock(hashtext(${name}))`;
    return await work().finally(() => connection`select pg_advisory_unlock(hashtext(${name}))`);
  } finally {
    connection.release();
  }
}

export async function isHeld(sql: Sql, name: string): Promise<boolean> {
  return (await sql`select where pg_try_advisory_xact_lock_shared(hashtext(${name}))`).length === 0;
}
