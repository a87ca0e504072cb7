/** Real outside stores for tests, on loopback, each with its own folder and set up as durably as Postern demands. */
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPostgres, withoutRoot } from '@postern/embedded';
import { freePort } from './free-port.ts';
import { runStore, tiedToUs, type Store } from './run-store.ts';

export { freePort, type Store };

/** `postgres://postern@127.0.0.1:PORT/postgres`, a superuser. */
export async function startPostgres(): Promise<Store> {
  const [port, directory] = await placeFor('postgres');
  const bin = findPostgres();
  const runner = withoutRoot();
  runner.claim(directory);
  const initdb = ['-D', directory, '--username=postern', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync'];
  await promisify(execFile)(...runner.command(join(bin, 'initdb'), initdb), { cwd: '/' });

  const settings = ['--listen_addresses=127.0.0.1', '--unix_socket_directories=', '--shared_buffers=32MB', '--jit=off'];
  return runStore({
    url: `postgres://postern@127.0.0.1:${port}/postgres`,
    directory,
    command: runner.command(...tiedToUs(join(bin, 'postgres'), ['-D', directory, `--port=${port}`, ...settings])),
    stopSignal: 'SIGINT',
    isReady: (output) => output.includes('ready to accept connections'),
  });
}

/** `redis://127.0.0.1:PORT`. `args` are more options for valkey-server, and override ours. */
export async function startValkey(args: string[] = []): Promise<Store> {
  const [port, directory] = await placeFor('valkey');
  const place = ['--bind', '127.0.0.1', '--port', String(port), '--dir', directory];
  const durable = ['--appendonly', 'yes', '--appendfsync', 'always', '--maxmemory-policy', 'noeviction', '--save', ''];
  return runStore({
    url: `redis://127.0.0.1:${port}`,
    directory,
    command: tiedToUs('valkey-server', [...place, ...durable, ...args]),
    stopSignal: 'SIGTERM',
    isReady: (output) => output.includes('Ready to accept connections'),
  });
}

/** `http://KEY:SECRET@127.0.0.1:PORT/postern`. The bucket does not exist yet. */
export async function startMinio(): Promise<Store> {
  const [port, directory] = await placeFor('minio');
  const address = `127.0.0.1:${port}`;
  const secret = randomBytes(16).toString('hex');
  return runStore({
    url: `http://postern:${secret}@${address}/postern`,
    directory,
    command: tiedToUs('minio', ['server', '--quiet', '--address', address, join(directory, 'objects')]),
    env: {
      MINIO_ROOT_USER: 'postern',
      MINIO_ROOT_PASSWORD: secret,
      MINIO_UPDATE: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
      MINIO_BROWSER: 'off',
      MINIO_CI_CD: 'on', // Reserves no gigabytes of buffers.
    },
    stopSignal: 'SIGKILL', // It syncs each write, and a polite stop waits for idle connections.
    isReady: () =>
      fetch(`http://${address}/minio/health/cluster`, { method: 'HEAD' }).then(
        (response) => response.ok,
        () => false,
      ),
  });
}

function placeFor(store: string): Promise<[port: number, directory: string]> {
  return Promise.all([freePort(), mkdtemp(join(tmpdir(), `postern-${store}-`))]);
}
