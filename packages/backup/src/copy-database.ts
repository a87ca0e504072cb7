import { openDatabase, scan, transact } from '@postern/platform';
import { createTables, describeDatabase, loadTables, readTable } from './tables.ts';

/** Copies every row to an empty database of any PostgreSQL version. Nothing else may be using either. */
export async function copyDatabase(fromUrl: string, toUrl: string): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const from = cleanUp.adopt(openDatabase(fromUrl), (database) => database.end({ timeout: 1 }));
  const to = cleanUp.adopt(openDatabase(toUrl), (database) => database.end({ timeout: 1 }));
  await scan(from, async (source) => {
    const layout = await describeDatabase(source);
    await createTables(to, layout);
    await transact(to, (sql) => loadTables(sql, layout, (table) => readTable(source, table), 0));
  });
}
