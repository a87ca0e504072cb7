/** What the embedded PostgreSQL keeps in a data folder. */
import { chown, mkdir, realpath, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PosternError } from '@postern/platform';

export interface Owner {
  uid: number;
  gid: number;
}

export interface Folder {
  path: string;
  owner: Owner;
  cluster: string;
  /** A whole cluster that is about to take its place. */
  upgraded: string;
  /** Shown in the title of each of the cluster's processes. The same by whatever path the folder is reached. */
  clusterName: string;
  log: string;
  locks: { serve: string; users: string; turn: string };
}

export async function openFolder(dataDir: string): Promise<Folder> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    const path = await realpath(dataDir);
    const { dev, ino, uid, gid } = await stat(path, { bigint: true });
    const owner = { uid: Number(uid), gid: Number(gid) };
    const log = join(path, 'postgres.log');
    const locks = {
      serve: join(path, '.serve.lock'),
      users: join(path, '.users.lock'),
      turn: join(path, '.turn.lock'),
    };
    await Promise.all([log, ...Object.values(locks)].map((file) => createFor(owner, file)));
    const cluster = join(path, 'postgres');
    return { path, owner, cluster, upgraded: `${cluster}.upgraded`, clusterName: `postern-${dev}-${ino}`, log, locks };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new PosternError(
      'DATA_DIR_UNUSABLE',
      `Cannot use ${dataDir} as the data folder (${cause}). Set POSTERN_DATA_DIR to a folder that you can write to.`,
    );
  }
}

/** Never opens a file that exists: closing it would drop this process's locks on it. */
async function createFor(owner: Owner, file: string): Promise<void> {
  try {
    await writeFile(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (error instanceof Error && 'code' in error && error.code === 'EEXIST') return;
    throw error;
  }
  // A command run with sudo must not lock the folder's owner out.
  if (process.getuid?.() === 0) await chown(file, owner.uid, owner.gid);
}
