/** Makes the cluster under another name and renames it when it is whole and synced, so a crash leaves none or all. */
import { execFile } from 'node:child_process';
import { appendFile, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PosternError, syncFolder } from '@postern/platform';
import type { Folder } from './folder.ts';
import { ROLE } from './socket.ts';
import type { Runner } from './without-root.ts';

const DRAFT = 'postgres.draft-';
const INITDB_OPTIONS = [
  `--username=${ROLE}`,
  '--encoding=UTF8',
  '--locale=C',
  '--auth-local=trust',
  '--auth-host=reject',
];

/** Written once, so the operator may change them. */
const TUNING = `
# Postern's defaults.
shared_buffers = 64MB
max_connections = 100
# Postern overrides this in postgresql.auto.conf, by the disk's free space.
max_wal_size = 512MB
checkpoint_timeout = 10min
min_wal_size = 32MB
maintenance_work_mem = 32MB
autovacuum_max_workers = 2
# Fresh statistics replace the plans that were made while a table was tiny.
autovacuum_naptime = 10s
default_statistics_target = 20
max_parallel_workers_per_gather = 0
max_logical_replication_workers = 0
jit = off
random_page_cost = 1.1
timezone = 'UTC'
log_timezone = 'UTC'
log_checkpoints = off
# Statements and the details of errors can quote mail.
log_min_error_statement = panic
log_error_verbosity = terse
`;

export async function createCluster(folder: Folder, bin: string, runner: Runner): Promise<void> {
  const run = (program: string, args: string[]): Promise<unknown> =>
    promisify(execFile)(...runner.command(join(bin, program), args), { cwd: '/', env: postgresEnvironment() });

  await removeDrafts(folder);
  const draft = await mkdtemp(join(folder.path, DRAFT));
  runner.claim(draft);
  try {
    await run('initdb', ['-D', draft, ...INITDB_OPTIONS]);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new PosternError('postgresInitFailed', `Could not create the database in ${folder.path}. ${cause}`);
  }

  const lz4 = await run('postgres', ['-C', 'jit', '-D', draft, '--default_toast_compression=lz4']).then(
    () => 'default_toast_compression = lz4\n',
    () => '',
  );
  await appendFile(join(draft, 'postgresql.conf'), TUNING + lz4, { flush: true });
  await rename(draft, folder.cluster);
  await syncFolder(folder.path);
}

/** Nothing but PATH is passed on: PGDATA, PGPORT or a locale that is not installed would change what happens. */
export function postgresEnvironment(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LC_ALL: 'C', TZ: 'UTC' };
}

async function removeDrafts(folder: Folder): Promise<void> {
  const drafts = (await readdir(folder.path)).filter((name) => name.startsWith(DRAFT));
  // An orphaned initdb may still be writing. It removes its own files once it finds some gone.
  await Promise.allSettled(drafts.map((name) => rm(join(folder.path, name), { recursive: true, maxRetries: 3 })));
}
