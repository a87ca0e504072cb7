/** What the embedded PostgreSQL keeps in a data folder. */
import { existsSync } from 'node:fs';
import { chown, mkdir, realpath, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, errorCode, PosternError } from '@postern/platform';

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

/** Whether a database has been made in the folder. In the middle of an upgrade it has another name. */
export function hasCluster(dataDir: string): boolean {
  return ['postgres', 'postgres.upgraded'].some((name) => existsSync(join(dataDir, name)));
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
    throw new PosternError(
      'dataDirUnusable',
      `Cannot use ${dataDir} as the data folder (${describeError(error)}). Set POSTERN_DATA_DIR to a folder that you can write to.`,
    );
  }
}

/** Never opens a file that exists: closing it would drop this process's locks on it. */
async function createFor(owner: Owner, file: string): Promise<void> {
  try {
    await writeFile(file, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return;
    throw error;
  }
  // A command run with sudo must not lock the folder's owner out.
  if (process.getuid?.() === 0) await chown(file, owner.uid, owner.gid);
}
