/** Postern with its default settings, driven only through its command. POSTERN_* in the environment are passed on. */
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { freePort, startMinio, startPostgres, startValkey } from '@postern/testkit';
import {
  addressOf,
  PASSWORD,
  PASSWORD_HASH,
  type Ports,
  type Server,
  type ServerOptions,
  type Stack,
} from './server.ts';

const POSTERN = join(import.meta.dirname, '../../../bin/postern');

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
  const stores = new AsyncDisposableStack();
  /** For each process, what ends it. */
  const nodes = new Map<number, () => Promise<void>>();

  async function startStores(): Promise<void> {
    env.POSTERN_DATABASE_URL = stores.use(await startPostgres()).url;
    env.POSTERN_REDIS_URL = stores.use(await startValkey()).url;
    env.POSTERN_S3_URL = stores.use(await startMinio()).url;
  }

  async function serve(roles: string[], httpPort: number): Promise<void> {
    const logFile = join(directory, `postern-${nodes.size}.log`);
    await using log = await open(logFile, 'w');
    const own = { ...env, POSTERN_HTTP_PORT: String(httpPort) };
    const child = spawn(POSTERN, ['serve', ...roles], { env: own, stdio: ['ignore', log.fd, log.fd] });
    const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
    if (!child.pid) throw new Error(`${POSTERN} cannot be run.`);
    nodes.set(child.pid, async () => {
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

  async function startNodes(): Promise<void> {
    const [readers = [], ...others] = options.isApart ? ROLES_APART : [];
    await serve(readers, ports.http);
    for (const roles of others) await serve(roles, await freePort());
  }

  async function stopNodes(): Promise<void> {
    for (const end of [...nodes.values()].toReversed()) await end();
    nodes.clear();
  }

  return {
    roots: () => [...nodes.keys()],
    async start() {
      if (options.isApart) await startStores();
      await startNodes();
      await addUsers();
    },
    restart: () => stopNodes().then(startNodes),
    stop: () => stopNodes().finally(() => stores.disposeAsync()),
  };
}

/** Runs a `postern` command, and resolves with its output. */
export async function command(server: Server, ...args: string[]): Promise<string> {
  return (await startCommand(server, args)).stdout;
}

/** It runs in the server's folder, on the data in `dataFolder` there. */
export function startCommand({ directory }: Server, args: string[], dataFolder = 'data') {
  const env = { ...process.env, POSTERN_DATA_DIR: join(directory, dataFolder) };
  return promisify(execFile)(POSTERN, args, { cwd: directory, env, maxBuffer: 2 ** 28 });
}

function isReady(port: number): Promise<boolean> {
  return fetch(`http://127.0.0.1:${port}/readyz`).then(
    (response) => response.ok,
    () => false,
  );
}
