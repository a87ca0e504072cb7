import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { makeFolder, readOrCreate, type Running } from '@postern/platform';

export interface IndexFolder extends Running {
  path: string;
  /** Outlives the process, so that an indexer gets the same accounts after a restart. */
  id: string;
}

const SQLITE_BUSY = 5;

/** A folder for this process alone: `search`, or `search-2` and so on if indexers share a data folder. */
export async function claimFolder(dataDir: string): Promise<IndexFolder> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'search' : `search-${number}`;
    await makeFolder(join(dataDir, 'locks'));
    // SQLite's lock is the kernel's, which ends with the process. It lies apart, so that the folder may be deleted.
    const lock = new DatabaseSync(join(dataDir, 'locks', name));
    try {
      lock.exec('pragma journal_mode = memory; begin exclusive');
    } catch (error) {
      lock.close();
      if (error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY) continue;
      throw error;
    }
    const id = await readOrCreate(join(dataDir, 'locks', `${name}.id`), async () => randomUUID());
    return { path: join(dataDir, name), id, close: async () => lock.close() };
  }
}
