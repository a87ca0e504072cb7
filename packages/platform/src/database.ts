/** PostgreSQL as every package uses it. Result columns arrive in camelCase, and a bigint as a number. */
import { AsyncLocalStorage } from 'node:async_hooks';
import postgres from 'postgres';
import { Budget } from './budget.ts';
import { errorCode, StoreUnavailable } from './errors.ts';
import { splitHostList } from './host-list.ts';
import { emptyWrite, isCancelledWait, Primary, REPLICATED } from './primary.ts';

export type Database = postgres.Sql;
/** A pool or an open transaction. */
export type Sql = postgres.ISql;
/** Sent when it is first awaited. */
export type Query<Row extends object> = postgres.PendingQuery<Row[]>;
export type Fragment = postgres.Fragment;

const INT8 = 20;
const DEADLOCK = '40P01';
const DEADLOCK_TRIES = 5;
const CONNECTIONS = 8;
const TRANSACTIONS = 5;
const PATIENCE_SECONDS = 30;

const turns = new WeakMap<Database, Budget>();
const cancelledWaits = new WeakMap<Database, number>();
const enclosing = new AsyncLocalStorage<{ isOpen: boolean }>();

/**
 * Queries are planned as index look-ups, whatever the statistics say: a prepared statement that was planned while a
 * table was empty would otherwise go on scanning it as it grows. Work on whole tables goes through `scan`.
 */
const PLANNER = { enable_seqscan: 'off', enable_hashjoin: 'off', enable_mergejoin: 'off', jit: 'off' };

/** The server ends the sessions of a node that is frozen or cut off, which would otherwise keep its locks. */
const AMONG_NODES = {
  ...REPLICATED,
  idle_in_transaction_session_timeout: 10_000,
  tcp_keepalives_idle: 5,
  tcp_keepalives_interval: 1,
  tcp_user_timeout: 10_000,
};

/** With several hosts in the URL, connections go to the primary, and follow a failover. */
export function openDatabase(url: string): Database {
  const hosts = splitHostList(url);
  const primary = hosts.length > 1 ? new Primary(hosts) : undefined;
  const database: Database = postgres(url, {
    min: 1,
    max: CONNECTIONS,
    idle_timeout: 20,
    connect_timeout: 10,
    queue_timeout: PATIENCE_SECONDS,
    backoff: (tries) => Math.min(tries / 10, 1),
    socket: primary && ((_, host, port) => primary.connect(host, port)),
    onnotice(notice) {
      if (isCancelledWait(notice)) cancelledWaits.set(database, (cancelledWaits.get(database) ?? 0) + 1);
    },
    target_session_attrs: 'read-write',
    transform: { column: { from: postgres.toCamel } },
    types: { int8: { to: INT8, from: [INT8], serialize: String, parse: Number } },
    connection: {
      application_name: 'postern',
      client_min_messages: 'warning',
      ...PLANNER,
      ...(primary && AMONG_NODES),
    },
  });
  const end = database.end.bind(database);
  database.end = (options) => end(options).finally(() => primary?.close());
  return database;
}

/**
 * Runs `work` in a transaction, and again if PostgreSQL chose it as the victim of a deadlock. Resolves once the commit is
 * as durable as the database is set up to make it. After an outage, the commit may or may not have happened.
 */
export async function transact<T>(database: Database, work: (sql: Sql) => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      const cancelledBefore = cancelledWaits.get(database);
      const result = await begin(database, '', work);
      if (cancelledWaits.get(database) === cancelledBefore) return result;
      // The warning does not say whose wait was cancelled, so each commit that was under way is in doubt. Waiting again
      // would prove nothing: after a failover, a primary that never had the commit would answer.
      throw new StoreUnavailable('database', 'a wait for its standbys was cancelled');
    } catch (error) {
      if (errorCode(error) !== DEADLOCK || tries === DEADLOCK_TRIES) throw error;
    }
  }
}

/**
 * Resolves once a failover can undo nothing that has been read. A commit whose wait was cancelled is visible before any
 * standby has it, so call this before acting elsewhere on what was only read. Locking a row has the same effect.
 */
export async function awaitReplicas(database: Database): Promise<void> {
  await transact(database, (sql) => sql`select ${emptyWrite(sql)}`);
}

/** Runs reads that see the database at one moment. */
export function snapshot<T>(database: Database, read: (sql: Sql) => Promise<T>): Promise<T> {
  return begin(database, 'isolation level repeatable read read only', read);
}

/**
 * Transactions never take all of a pool, and one that is begun inside another takes no turn. So work that needs a second
 * connection gets one, even while every other transaction waits for its locks.
 */
async function begin<T>(database: Database, mode: string, work: (sql: Sql) => Promise<T>): Promise<T> {
  const run = async () => (await database.begin(mode, async (sql) => ({ result: await work(sql) }))).result;
  if (enclosing.getStore()?.isOpen) return run();

  const budget = turns.getOrInsertComputed(
    database,
    () => new Budget(TRANSACTIONS, { store: 'database', ms: PATIENCE_SECONDS * 1000 }),
  );
  const transaction = { isOpen: true };
  try {
    return await budget.spend(1, () => enclosing.run(transaction, run));
  } finally {
    transaction.isOpen = false;
  }
}

/** Runs `work` on one snapshot, with the planner free to read whole tables. */
export function scan<T>(database: Database, work: (sql: Sql) => Promise<T>): Promise<T> {
  return transact(database, async (sql) => {
    await sql`
      set transaction isolation level repeatable read;
      set local idle_in_transaction_session_timeout = 0;
      set local enable_seqscan = on;
      set local enable_hashjoin = on;
      set local enable_mergejoin = on`.simple();
    return work(sql);
  });
}

export function json(sql: Sql, value: unknown): Fragment {
  return sql`${JSON.stringify(value)}::text::json`;
}

/** Objects keyed by column name as a row set of the table's type: any number of rows in one parameter. */
export function rowsOf(sql: Sql, table: string, rows: readonly object[]): Fragment {
  return sql`json_populate_recordset(null::${sql(table)}, ${json(sql, rows)})`;
}

/** A bytea value inside `rowsOf`. */
export function byteaOf(bytes: Buffer): string {
  return `\\x${bytes.toString('hex')}`;
}

/** The one row that a statement is certain to return. */
export function theRow<Row>([row]: readonly Row[]): Row {
  if (row === undefined) throw new Error('A statement that always returns a row returned none.');
  return row;
}
