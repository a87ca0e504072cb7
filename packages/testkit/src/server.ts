/** A real `postern serve` in its own process, data folder and ports, with its own DNS on loopback. */
import { type ChildProcess, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AccountDetails } from '@postern/directory';
import { reachPostgres } from '@postern/embedded';
import { readSettings, SETTING_NAMES, type Settings } from '@postern/platform';
import { addUsers, openStores, type Stores } from '@postern/stores';
import { startDns, type TestDns } from './dns.ts';
import { freePort } from './free-port.ts';
import { tiedToUs } from './run-store.ts';
import { SmtpClient } from './smtp-client.ts';
import { TestUser } from './user.ts';

const MAIN = join(import.meta.dirname, '../../../services/cli/src/main.ts');
const NODE_ARGUMENTS = ['--disable-warning=ExperimentalWarning', MAIN];
const PATIENCE_MS = 90_000;

export interface ServerOptions {
  /** POSTERN_* settings. */
  env?: Record<string, string>;
  roles?: string[];
  /** A program and arguments to run the server under, such as strace. */
  under?: string[];
}

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

export async function startServer(options: ServerOptions = {}): Promise<TestServer> {
  const server = await TestServer.create(options.env);
  await server.start(options).catch(async (error: unknown) => {
    await server[Symbol.asyncDispose]();
    throw error;
  });
  return server;
}

export class TestServer implements AsyncDisposable {
  readonly dns: TestDns;
  /** Read at each start, and by each command. */
  readonly env: Record<string, string>;
  readonly settings: Settings;
  readonly smtp: SmtpClient;
  readonly url: string;
  /** All that the server has printed and logged. */
  output = '';
  /** The data folder that it made. One that it was given may be in use by another server, and is not removed. */
  readonly #ownFolder: string;
  #child: ChildProcess | undefined;
  #visit: Promise<{ stores: Stores; leave(): Promise<void> }> | undefined;

  constructor(dns: TestDns, env: Record<string, string>, ownFolder: string) {
    this.dns = dns;
    this.#ownFolder = ownFolder;
    this.env = env;
    this.settings = readSettings(env);
    this.smtp = new SmtpClient(this.settings.smtpPort);
    this.url = `http://127.0.0.1:${this.settings.httpPort}`;
  }

  /** A server that is not yet started. Every listener gets a free port. */
  static async create(given: Record<string, string> = {}): Promise<TestServer> {
    const dns = await startDns();
    const folder = await mkdtemp(join(tmpdir(), 'postern-test-'));
    const env: Record<string, string> = { POSTERN_DATA_DIR: folder, POSTERN_DNS_SERVERS: dns.address };
    for (const name of SETTING_NAMES.filter((each) => each.endsWith('_PORT'))) env[name] = String(await freePort());
    return new TestServer(dns, { ...env, ...given }, folder);
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  /** Resolves once it is ready; rejects with its output if it ends first. */
  async start({ roles = [], under = [] }: ServerOptions = {}): Promise<void> {
    const child = (this.#child = this.spawn(['serve', ...roles], under));
    const from = this.output.length;
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (this.output += String(chunk)));
    const closed = once(child, 'close').then(() => true);
    await this.#until('start', async () => {
      if (await Promise.race([closed, sleep(0)])) throw new Error(`The server ended:\n${this.output.slice(from)}`);
      return this.output.includes('Postern is ready', from);
    });
  }

  /** Resolves with the exit code. The data stays, and `start` may be called again. */
  async stop(signal: NodeJS.Signals = 'SIGINT'): Promise<number | null> {
    const [child, visit] = [this.#child, this.#visit];
    this.#child = this.#visit = undefined;
    await visit?.then(
      (opened) => opened.leave(),
      () => {},
    );
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child?.exitCode ?? null;
  }

  /** The server's stores, opened in the test's process, for setting up and for looking behind the protocols. */
  async stores(): Promise<Stores> {
    this.#visit ??= (async () => {
      const settings = readSettings(this.env);
      const embedded = settings.databaseUrl === undefined ? await reachPostgres(settings.dataDir) : undefined;
      const stores = await openStores(settings, settings.databaseUrl ?? embedded?.url ?? '');
      return { stores, leave: () => stores.close().finally(() => embedded?.release()) };
    })();
    return (await this.#visit).stores;
  }

  /** By default with a new address at example.test. */
  async addUser(
    address = `u${randomBytes(5).toString('hex')}@example.test`,
    details: AccountDetails & { shard?: number } = {},
  ): Promise<TestUser> {
    const { password = randomBytes(9).toString('hex') } = details;
    const [account] = await addUsers(await this.stores(), [{ ...details, address, password }]);
    if (!account) throw new Error(`${address} was not added.`);
    return new TestUser(this.url, account, password);
  }

  /** Resolves once all accepted mail is delivered or parked. */
  async drained(): Promise<void> {
    const { database } = await this.stores();
    await this.#until(
      'drain',
      async () => (await database`select from queue_batches where state <> 'parked' limit 1`).length === 0,
    );
  }

  /** Delivers messages to a user. Each waits for the one before it, so that keys and UIDs are in the order given. */
  async deliver({ address }: { address: string }, ...messages: (string | Buffer)[]): Promise<void> {
    for (const raw of messages) {
      await this.smtp.send({ to: address, raw });
      await this.drained();
    }
  }

  /** Runs a `postern` command against this server. */
  async cli(args: string[], input: string | Buffer = ''): Promise<CommandResult> {
    const child = this.spawn(args);
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code: child.exitCode, stdout, stderr };
  }

  /** Starts a `postern` command, and leaves it to the caller. */
  spawn(args: string[], under: string[] = []) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('POSTERN_'));
    const env = {
      NODE_COMPILE_CACHE: join(tmpdir(), `postern-compiled-${process.getuid?.()}`),
      ...Object.fromEntries(inherited),
      ...this.env,
    };
    const [program = '', ...rest] = [...under, process.execPath, ...NODE_ARGUMENTS, ...args];
    return spawn(...tiedToUs(program, rest), { env });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    // After a SIGKILL the embedded database runs on until its next visitor leaves.
    if (this.settings.databaseUrl === undefined && existsSync(join(this.settings.dataDir, 'postgres/postmaster.pid'))) {
      await (await reachPostgres(this.settings.dataDir)).release();
    }
    await this.dns[Symbol.asyncDispose]();
    await rm(this.#ownFolder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #until(what: string, isDone: () => Promise<boolean>): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; !(await isDone()); await sleep(10)) {
      if (Date.now() > deadline) throw new Error(`The server did not ${what}:\n${this.output.slice(-4000)}`);
    }
  }
}
