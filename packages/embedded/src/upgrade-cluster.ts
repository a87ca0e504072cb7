/** Moves a data folder to a newer PostgreSQL. The old cluster is only read, and is kept. */
import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { PosternError, syncFolder, tryLock, waitForLock } from '@postern/platform';
import { findPostgres, majorOf } from './find-postgres.ts';
import { type Folder, openFolder } from './folder.ts';
import { finishUpgrade, launchPostmaster } from './launch-postmaster.ts';
import { endProcesses } from './processes.ts';
import { openSocket } from './socket.ts';

export interface Upgrade {
  from: number;
  to: number;
  /** Where the old cluster now is; unset if there was nothing to do. */
  oldCluster?: string;
}

/** `copy` fills the new cluster from the old. With `isForced` it is rebuilt even if no newer version is installed. */
export async function upgradeCluster(
  dataDir: string,
  copy: (fromUrl: string, toUrl: string) => Promise<void>,
  { isForced = false } = {},
): Promise<Upgrade> {
  const folder = await openFolder(dataDir);
  // Whoever arrives meanwhile waits for the turn, and then finds the new cluster.
  using _turn = await waitForLock(folder.locks.turn, 'exclusive');
  using alone = tryLock(folder.locks.users, 'exclusive');
  if (!alone) throw new PosternError('dataDirInUse', `A server or a command is using ${folder.path}. Stop it first.`);
  await finishUpgrade(folder);
  const versionFile = join(folder.cluster, 'PG_VERSION');
  if (!existsSync(versionFile)) throw new PosternError('noInstallation', `${folder.path} has no embedded database.`);
  const [from, to] = [Number(await readFile(versionFile, 'utf8')), majorOf(findPostgres())];
  if (to < from || (to === from && !isForced)) return { from, to: from };

  const draft = await openFolder(join(folder.path, 'upgrade'));
  await endProcesses(draft);
  await rm(draft.cluster, { recursive: true, force: true });
  {
    await using running = new AsyncDisposableStack();
    await copy(await run(folder, running), await run({ ...draft, owner: folder.owner }, running));
  }

  // From the first rename on, a start that finds no cluster completes the change.
  const oldCluster = `${folder.cluster}.${from}.${Date.now()}`;
  await rm(folder.upgraded, { recursive: true, force: true });
  await rename(draft.cluster, folder.upgraded);
  await syncFolder(folder.path);
  await rename(folder.cluster, oldCluster);
  await finishUpgrade(folder);
  await rm(draft.path, { recursive: true });
  return { from, to, oldCluster };
}

async function run(folder: Folder, running: AsyncDisposableStack): Promise<string> {
  const socket = running.adopt(openSocket(folder), (opened) => opened.close());
  running.defer(() => endProcesses(folder));
  await launchPostmaster(folder, socket);
  return socket.url;
}
