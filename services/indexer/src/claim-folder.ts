import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { makeFolder, readOrCreate, type Running, tryLock } from '@postern/platform';

export interface IndexFolder extends Running {
  path: string;
  /** Outlives the process, so that an indexer gets the same accounts after a restart. */
  id: string;
}

/** A folder for this process alone: `search`, or `search-2` and so on if indexers share a data folder. */
export async function claimFolder(dataDir: string): Promise<IndexFolder> {
  for (let number = 1; ; number++) {
    const name = number === 1 ? 'search' : `search-${number}`;
    await makeFolder(join(dataDir, 'locks'));
    // The lock lies apart, so that the folder may be deleted.
    const lock = tryLock(join(dataDir, 'locks', name), 'exclusive');
    if (!lock) continue;
    const id = await readOrCreate(join(dataDir, 'locks', `${name}.id`), async () => randomUUID());
    return { path: join(dataDir, name), id, close: async () => lock.release() };
  }
}
