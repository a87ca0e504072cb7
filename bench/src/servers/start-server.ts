import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { peerStack } from './peers.ts';
import { posternStack } from './postern.ts';
import { choosePorts, type Server, type ServerName, type ServerOptions } from './server.ts';

export const SERVER_NAMES: ServerName[] = ['postern', 'cyrus', 'dovecot'];

const running = new Set<() => Promise<void>>();

/** Every server gets a new folder on the same disk, the one that holds TMPDIR. */
export async function startServer(name: ServerName, options: ServerOptions): Promise<Server> {
  const ports = await choosePorts();
  const directory = await mkdtemp(join(tmpdir(), `bench-${name}-`));
  const stack =
    name === 'postern' ? posternStack(directory, ports, options) : peerStack(name, directory, ports, options);

  let stopping: Promise<void> | undefined;
  async function stopOnce(): Promise<void> {
    await stack.stop();
    await rm(directory, { recursive: true, force: true, maxRetries: 5 });
    running.delete(stop);
  }
  const stop = (): Promise<void> => (stopping ??= stopOnce());

  running.add(stop);
  await stack.start();
  const { roots, restart } = stack;
  return { name, users: options.users, ports, directory, roots, restart, [Symbol.asyncDispose]: stop };
}

/** For a run that ends early. */
export async function stopServers(): Promise<void> {
  await Promise.allSettled([...running].map((stop) => stop()));
}
