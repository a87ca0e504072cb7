/**
 * Connects to the shards and keeps asking whether they answer. Each database records which shard of which installation
 * it is, and is used only while it says so: a URL that leads anywhere else can never misroute mail.
 */
import type { BlobShelf } from '@postern/blobs';
import { Shards } from '@postern/mailstore';
import {
  type Database,
  describeError,
  emptyWrite,
  errorCode,
  isOutage,
  type Log,
  migrate,
  openDatabase,
  PosternError,
  repeat,
  type Running,
  type Sql,
  StoreUnavailable,
  theRow,
  withinDeadline,
} from '@postern/platform';
import { checkDurable, readShardIdentity } from './installation.ts';
import { SHARD_SCHEMAS } from './schemas.ts';

const SHARDS_CHANNEL = 'shards';

const PROBE_INTERVAL_MS = 1000;
const ANSWER_MS = 4000;
const UNDEFINED_TABLE = '42P01';
/** Of the login, or of the database's name. */
const REFUSALS = /^(28...|3D000)$/;

interface Expected {
  installation: string;
  shard: number;
}

/** `main` is shard 0, and `urls` are the others. A shard that is new must be up; one that is known need not be. */
export async function openShards(main: BlobShelf, urls: string[], log: Log): Promise<Running & { shards: Shards }> {
  const { database } = main;
  const { id: installation } = theRow(await database<{ id: string }[]>`select id from installation`);
  const count = await countShards(database);
  if (urls.length + 1 < count) {
    throw wrongList(
      `This installation has ${count} shards, and the list names ${urls.length} besides the main database.`,
    );
  }
  for (const [index, url] of urls.entries()) {
    if (index + 1 >= count) await addShard(database, url, { installation, shard: index + 1 });
  }

  await using cleanUp = new AsyncDisposableStack();
  const connect = (url: string) => cleanUp.adopt(openDatabase(url), (opened) => opened.end({ timeout: 1 }));
  const others = urls.map((url, index) => ({ ...main, shard: index + 1, database: connect(url) }));
  const shards = new Shards([main, ...others]);
  // Each has a connection of its own, so that a shard that is only busy is not taken for one that is down.
  const probes = urls.map((url, index) => new Probe(shards, connect(url), { installation, shard: index + 1 }, log));
  await Promise.all(probes.map((probe) => probe.begin()));
  for (const probe of probes) {
    cleanUp.adopt(
      repeat(log, 'probing a shard', PROBE_INTERVAL_MS, (signal) => probe.again(signal)),
      (probing) => void probing.close(),
    );
  }

  const recount = () =>
    void countShards(database).then((known) => (shards.count = Math.max(shards.count, known)), noop);
  await database.listen(SHARDS_CHANNEL, recount, recount);
  const opened = cleanUp.move();
  return { shards, close: () => opened.disposeAsync() };
}

async function countShards(sql: Sql): Promise<number> {
  return theRow(await sql<{ count: number }[]>`select count(*) from shards`).count;
}

/** The new database is marked first, so this may be cut short, or run on several nodes at once. */
async function addShard(main: Database, url: string, expected: Expected): Promise<void> {
  const { installation, shard } = expected;
  await using cleanUp = new AsyncDisposableStack();
  const database = cleanUp.adopt(openDatabase(url), (opened) => opened.end({ timeout: 1 }));
  await checkDurable(database, `shard ${shard} in POSTERN_SHARD_URLS`);
  if ((await database`select where to_regclass('installation') is not null`).length > 0) {
    throw wrongList(`The URL of shard ${shard} leads to a main database, and a new shard must be empty.`);
  }
  const known = await readShardIdentity(database);
  if (known) checkIdentity(known, expected);
  await migrate(database, SHARD_SCHEMAS);
  await database`insert into shard_identity (installation, shard) values (${installation}, ${shard}) on conflict do nothing`;
  checkIdentity(await readShardIdentity(database), expected);
  await main`insert into shards (number) values (${shard}) on conflict do nothing returning pg_notify(${SHARDS_CHANNEL}, '')`;
}

class Probe {
  readonly #shards: Shards;
  readonly #database: Database;
  readonly #expected: Expected;
  readonly #log: Log;
  #isMigrated = false;
  #isDown = false;
  /** One that hangs is waited for again, so that they do not pile up on the server. */
  #asking: Promise<void> | undefined;

  constructor(shards: Shards, database: Database, expected: Expected, log: Log) {
    this.#shards = shards;
    this.#database = database;
    this.#expected = expected;
    this.#log = log;
  }

  /** Rejects for any fault that waiting does not cure. */
  async begin(): Promise<void> {
    await this.#check().catch((error: unknown) => {
      if (error instanceof PosternError && !isOutage(error)) throw error;
      if (REFUSALS.test(errorCode(error) ?? '')) {
        throw wrongList(`The URL of shard ${this.#expected.shard} is refused (${describeError(error)}).`);
      }
      this.#reportDown(error);
    });
  }

  async again(signal: AbortSignal): Promise<void> {
    await this.#check().catch((error: unknown) => signal.aborted || this.#reportDown(error));
  }

  async #check(): Promise<void> {
    const { shard } = this.#expected;
    this.#asking ??= this.#ask().finally(() => (this.#asking = undefined));
    await withinDeadline('server', ANSWER_MS, this.#asking);
    if (!this.#isMigrated) {
      await checkDurable(this.#database, `shard ${shard} in POSTERN_SHARD_URLS`);
      await migrate(this.#database, SHARD_SCHEMAS);
      this.#isMigrated = true;
    }
    if (this.#isDown) this.#log.info({ shard }, 'a shard is up again');
    this.#isDown = false;
    this.#shards.reportUp(shard);
  }

  /** It commits a few bytes of log and no row, so a shard without its replicas or without room does not pass. */
  async #ask(): Promise<void> {
    const rows = await this.#database<Expected[]>`
      select installation, shard from shard_identity, ${emptyWrite(this.#database)}`.catch((error: unknown) => {
      if (errorCode(error) !== UNDEFINED_TABLE) throw error;
    });
    checkIdentity(rows?.[0], this.#expected);
  }

  #reportDown(err: unknown): void {
    const { shard } = this.#expected;
    if (!this.#isDown) this.#log.warn({ err, shard }, 'a shard is down, and its accounts wait');
    this.#isDown = true;
    this.#shards.reportDown(shard, err instanceof StoreUnavailable ? err.cause : err);
  }
}

function checkIdentity(found: Expected | undefined, { installation, shard }: Expected): void {
  const leads = `The URL of shard ${shard} leads to`;
  if (!found) throw wrongList(`${leads} a database that is no shard.`);
  if (found.installation !== installation) throw wrongList(`${leads} a shard of another installation.`);
  if (found.shard !== shard) throw wrongList(`${leads} shard ${found.shard}.`);
}

function wrongList(fault: string): PosternError {
  const cure = 'List the URLs of shards 1, 2 and so on as before, in that order, and any new one last.';
  return new PosternError('wrongShards', `POSTERN_SHARD_URLS is wrong. ${fault} ${cure}`);
}

function noop(): void {}
