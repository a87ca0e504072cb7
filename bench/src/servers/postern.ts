/** Postern with its default settings, driven only through its command. POSTERN_* in the environment are passed on. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { freePort, startMinio, startPostgres, startValkey } from '@postern/testkit';
import { addressOf, PASSWORD, PASSWORD_HASH, type Ports, type ServerOptions, type Stack } from './server.ts';

export const POSTERN = join(import.meta.dirname, '../../../bin/postern');

const ROLES_APART = [
  ['api', 'imap', 'indexer'],
  ['inbound', 'submission'],
  ['delivery', 'outbound', 'publish', 'housekeeping'],
];
/** Hashing more passwords than this would take longer than a scenario. */
const MAX_PASSWORDS = 1000;

export function posternStack(directory: string, ports: Ports, options: ServerOptions): Stack {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    ...Object.fromEntries(
      Object.entries(ports).map(([name, port]) => [`POSTERN_${name.toUpperCase()}_PORT`, `${port}`]),
    ),
    POSTERN_DATA_DIR: join(directory, 'data'),
    POSTERN_DNS_SERVERS: `127.0.0.1:${options.dnsPort}`,
    ...options.env,
  };
  const running = new AsyncDisposableStack();
  const pids: number[] = [];

  async function startStores(): Promise<void> {
    env.POSTERN_DATABASE_URL = running.use(await startPostgres()).url;
    env.POSTERN_REDIS_URL = running.use(await startValkey()).url;
    env.POSTERN_S3_URL = running.use(await startMinio()).url;
  }

  async function serve(roles: string[], httpPort: number): Promise<void> {
    const logFile = join(directory, `postern-${pids.length}.log`);
    await using log = await open(logFile, 'w');
    const own = { ...env, POSTERN_HTTP_PORT: String(httpPort) };
    const child = spawn(POSTERN, ['serve', ...roles], { env: own, stdio: ['ignore', log.fd, log.fd] });
    const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
    if (child.pid) pids.push(child.pid);
    running.defer(async () => {
      if (child.kill('SIGTERM')) await once(child, 'exit');
      else console.error(`Postern ended early. Its log ends:\n${(await readFile(logFile, 'utf8')).slice(-4000)}`);
    });
    while (!(await isReady(httpPort))) {
      if (!isRunning()) throw new Error('Postern did not start.');
      await sleep(50);
    }
  }

  async function addUsers(): Promise<void> {
    const file = join(directory, 'users.csv');
    const password = options.users > MAX_PASSWORDS ? PASSWORD_HASH : PASSWORD;
    const rows = Array.from({ length: options.users }, (_, user) => `${addressOf(user)},${password}\n`);
    await writeFile(file, `address,password\n${rows.join('')}`);
    await promisify(execFile)(POSTERN, ['user', 'import', file], { env });
  }

  return {
    roots: () => [...pids],
    async start() {
      if (options.isApart) await startStores();
      const [readers = [], ...others] = options.isApart ? ROLES_APART : [];
      await serve(readers, ports.http);
      for (const roles of others) await serve(roles, await freePort());
      await addUsers();
    },
    stop: () => running.disposeAsync(),
  };
}

function isReady(port: number): Promise<boolean> {
  return fetch(`http://127.0.0.1:${port}/readyz`).then(
    (response) => response.ok,
    () => false,
  );
}
