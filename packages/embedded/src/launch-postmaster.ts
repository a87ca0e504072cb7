/** Starts PostgreSQL in a folder where none answers, and resolves once it takes connections. */
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { open, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PosternError, syncFolder } from '@postern/platform';
import { createCluster, postgresEnvironment } from './create-cluster.ts';
import { findPostgres } from './find-postgres.ts';
import type { Folder } from './folder.ts';
import { endProcesses } from './processes.ts';
import { PORT, type Socket } from './socket.ts';
import { withoutRoot } from './without-root.ts';

export interface Postmaster {
  exited: Promise<void>;
}

/** Given on the command line, where no configuration file can undo them. */
const GUARANTEES = [
  '--fsync=on',
  '--synchronous_commit=on',
  '--full_page_writes=on',
  '--listen_addresses=',
  `--port=${PORT}`,
  '--unix_socket_directories=.', // Relative to the cluster, so the length of its path does not matter.
  '--unix_socket_permissions=0700',
];

export async function launchPostmaster(folder: Folder, socket: Socket): Promise<Postmaster> {
  const runner = withoutRoot(folder.owner);
  await finishUpgrade(folder);
  const versionFile = join(folder.cluster, 'PG_VERSION');
  const major = existsSync(versionFile) ? Number(await readFile(versionFile, 'utf8')) : undefined;
  const bin = findPostgres(major);
  if (major === undefined) await createCluster(folder, bin, runner);

  // With every process gone the pid files are stale, though PostgreSQL would believe a zombie's or a reused pid.
  await endProcesses(folder);
  await rm(join(folder.cluster, 'postmaster.pid'), { force: true });
  await rm(join(folder.cluster, `.s.PGSQL.${PORT}.lock`), { force: true });
  runner.claim(folder.cluster);

  await using log = await open(folder.log, 'a');
  const logStart = (await log.stat()).size;
  const args = [`--cluster_name=${folder.clusterName}`, '-D', folder.cluster, ...GUARANTEES];
  const child = spawn(...runner.command(join(bin, 'postgres'), args), {
    cwd: '/',
    env: postgresEnvironment(),
    stdio: ['ignore', log.fd, log.fd],
    detached: true, // Ctrl-C reaches our whole process group, and the database must outlive the drain.
  });
  child.unref();
  const exited = new Promise<void>((resolve) => {
    child.once('exit', () => resolve()).once('error', () => resolve());
  });

  while ((await socket.probe()) !== 'ready') {
    if (await Promise.race([exited.then(() => true), sleep(10, false)])) {
      const said = (await readFile(folder.log)).subarray(logStart).toString().trim().slice(-2000);
      throw new PosternError('postgresStartFailed', `PostgreSQL did not start. From ${folder.log}:\n${said}`);
    }
  }
  return { exited };
}

/** An upgrade takes two renames, and may have been cut short between them. */
export async function finishUpgrade({ path, cluster, upgraded }: Folder): Promise<void> {
  if (existsSync(cluster) || !existsSync(upgraded)) return;
  await rename(upgraded, cluster);
  await syncFolder(path);
}
