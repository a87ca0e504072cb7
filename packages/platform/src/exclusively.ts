import type { Database } from './database.ts';

/** Runs `work` unless some node is running the work of that name, and tells whether it ran. A crash frees the name. */
export async function exclusively(database: Database, name: string, work: () => Promise<void>): Promise<boolean> {
  const connection = await database.reserve();
  try {
    const taken = await connection`select where pg_try_advisory_lock(hashtext(${name}))`;
    if (taken.length === 0) return false;
    await work().finally(() => connection`select pg_advisory_unlock(hashtext(${name}))`);
    return true;
  } finally {
    connection.release();
  }
}
