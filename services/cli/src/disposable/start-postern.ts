import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { startEmptyDns } from './empty-dns.ts';

/** As seen from this file's place in the package, dist/src/disposable/. */
const COMMAND = fileURLToPath(new URL('../../../bin/postern', import.meta.url));
const LISTENERS = ['smtp', 'submission', 'submissions', 'imap', 'imaps', 'http'] as const;

export interface PosternOptions {
  /** More POSTERN_* settings. Those of this process are not passed on. */
  env?: Record<string, string>;
}

export interface PosternUser {
  address: string;
  password: string;
}

export interface CapturedMail {
  queueId: string;
  from: string;
  /** The envelope recipients in other domains. */
  to: string[];
  /** The message as it would be sent, but for its DKIM signature. */
  raw: string;
}

export interface Postern {
  host: string;
  ports: Record<(typeof LISTENERS)[number], number>;
  /** Webmail and `/v1` are here, and JMAP starts at `/.well-known/jmap`. */
  url: string;
  /** Adds the address's domain too. The password is random unless it is given. */
  addUser(address: string, password?: string): Promise<PosternUser>;
  /** Mail for other domains, oldest first. None of it is ever sent. */
  outgoing(): Promise<CapturedMail[]>;
  /** Runs a `postern` command against this server, and resolves with its output. */
  command(...args: string[]): Promise<string>;
  /** Stops the server and deletes its data. */
  stop(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

type Environment = Record<string, string | undefined>;

/** Starts a server on loopback, with free ports and a data folder of its own. */
export async function startPostern(options: PosternOptions = {}): Promise<Postern> {
  const dataDir = await mkdtemp(join(tmpdir(), 'postern-'));
  const dns = await startEmptyDns();
  const ports = await freePorts();
  const env: Environment = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(POSTERN_|NODE_OPTIONS$)/.test(name))),
    ...Object.fromEntries(LISTENERS.map((name) => [`POSTERN_${name.toUpperCase()}_PORT`, String(ports[name])])),
    POSTERN_DNS_SERVERS: `127.0.0.1:${dns.address().port}`,
    ...options.env,
    POSTERN_DATA_DIR: dataDir,
  };

  const server = postern(env, ['serve']);
  const ended = new Promise((resolve) => server.once('close', resolve));
  const end = () => server.kill();
  process.once('exit', end);
  let stopped: Promise<void> | undefined;
  const stop = () =>
    (stopped ??= (async () => {
      process.off('exit', end);
      end();
      await ended;
      dns.close();
      await rm(dataDir, { recursive: true, force: true });
    })());
  await untilReady(server).catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  return {
    host: '127.0.0.1',
    ports,
    url: `http://127.0.0.1:${ports.http}`,
    addUser: (address, password = randomBytes(12).toString('hex')) => addUser(env, { address, password }),
    outgoing: () => readOutgoing(env),
    command: (...args) => run(env, args),
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

async function addUser(env: Environment, user: PosternUser): Promise<PosternUser> {
  await run(env, ['domain', 'add', '--', user.address.slice(user.address.lastIndexOf('@') + 1)]);
  await run(env, ['user', 'add', '--password-stdin', '--', user.address], `${user.password}\n`);
  return user;
}

/** A local server holds all mail for other domains in its queue. */
async function readOutgoing(env: Environment): Promise<CapturedMail[]> {
  const listing = await run(env, ['queue', 'list', '--direction=outbound', '--state=held', '--limit=100000', '--json']);
  const captured: CapturedMail[] = [];
  for (const { queueId, from, to } of JSON.parse(listing) as Omit<CapturedMail, 'raw'>[]) {
    captured.push({ queueId, from, to, raw: await run(env, ['queue', 'cat', queueId]) });
  }
  return captured;
}

async function run(env: Environment, args: string[], input = ''): Promise<string> {
  const child = postern(env, args);
  child.stdin.on('error', () => {}).end(input);
  const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (child.exitCode !== 0) throw new Error(`postern ${args.join(' ')} failed: ${errors || output}`);
  return output;
}

function postern(env: Environment, args: string[]): ChildProcessWithoutNullStreams {
  return spawn(COMMAND, args, { env });
}

function untilReady(server: ChildProcessWithoutNullStreams): Promise<void> {
  let output = '';
  return new Promise((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output = output.slice(-4000) + chunk.toString();
      if (output.includes('Postern is ready')) resolve();
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.once('error', reject).once('close', () => reject(new Error(`Postern did not start:\n${output}`)));
  });
}

async function freePorts(): Promise<Postern['ports']> {
  const probes = LISTENERS.map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(probes.map((probe) => once(probe, 'listening')));
  const ports = probes.map((probe, index) => [LISTENERS[index], (probe.address() as AddressInfo).port]);
  await Promise.all(probes.map((probe) => once(probe.close(), 'close')));
  return Object.fromEntries(ports) as Postern['ports'];
}
