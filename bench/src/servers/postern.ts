/** Postern with its default settings, driven only through its command. POSTERN_* in the environment are passed on. */
import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { addressOf, PASSWORD, type Ports, type ServerOptions, type Stack } from './server.ts';

export const POSTERN = join(import.meta.dirname, '../../../bin/postern');

export function posternStack(directory: string, ports: Ports, options: ServerOptions): Stack {
  const env = {
    ...process.env,
    ...Object.fromEntries(
      Object.entries(ports).map(([name, port]) => [`POSTERN_${name.toUpperCase()}_PORT`, `${port}`]),
    ),
    POSTERN_DATA_DIR: join(directory, 'data'),
    POSTERN_DNS_SERVERS: `127.0.0.1:${options.dnsPort}`,
    ...options.env,
  };
  const logFile = join(directory, 'postern.log');
  let child: ChildProcess | undefined;
  const isRunning = (): boolean => child?.exitCode === null && child.signalCode === null;
  const logTail = async (): Promise<string> => (await readFile(logFile, 'utf8')).slice(-4000);

  return {
    roots: () => (child?.pid ? [child.pid] : []),

    async start() {
      await using log = await open(logFile, 'w');
      child = spawn(POSTERN, ['serve'], { env, stdio: ['ignore', log.fd, log.fd] });
      while (!(await isReady(ports.http))) {
        if (!isRunning()) throw new Error('Postern did not start.');
        await sleep(50);
      }
      const usersFile = join(directory, 'users.csv');
      const rows = Array.from({ length: options.users }, (_, user) => `${addressOf(user)},${PASSWORD}\n`);
      await writeFile(usersFile, `address,password\n${rows.join('')}`);
      await promisify(execFile)(POSTERN, ['user', 'import', usersFile], { env });
    },

    async stop() {
      if (!child) return;
      if (!isRunning()) return console.error(`Postern ended early. Its log ends:\n${await logTail()}`);
      child.kill('SIGTERM');
      await once(child, 'exit');
    },
  };
}

function isReady(port: number): Promise<boolean> {
  return fetch(`http://127.0.0.1:${port}/readyz`).then(
    (response) => response.ok,
    () => false,
  );
}
