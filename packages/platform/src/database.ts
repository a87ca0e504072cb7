/** PostgreSQL as every package uses it. Result columns arrive in camelCase, and a bigint as a number. */
import { AsyncLocalStorage } from 'node:async_hooks';
import postgres from 'postgres';
import { Budget } from './budget.ts';
import { errorCode } from './errors.ts';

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
const enclosing = new AsyncLocalStorage<{ isOpen: boolean }>();

/**
 * Queries are planned as index look-ups, whatever the statistics say: a prepared statement that was planned while a
 * table was empty would otherwise go on scanning it as it grows. Work on whole tables goes through `scan`.
 */
const PLANNER = { enable_seqscan: 'off', enable_hashjoin: 'off', enable_mergejoin: 'off', jit: 'off' };

export function openDatabase(url: string): Database {
  return postgres(url, {
    min: 1,
    max: CONNECTIONS,
    idle_timeout: 20,
    connect_timeout: 10,
    queue_timeout: PATIENCE_SECONDS,
    onnotice: () => {},
    target_session_attrs: 'read-write',
    transform: { column: { from: postgres.toCamel } },
    types: { int8: { to: INT8, from: [INT8], serialize: String, parse: Number } },
    connection: { application_name: 'postern', ...PLANNER },
  });
}

/** Runs `work` in a transaction, and again if PostgreSQL chose it as the victim of a deadlock. */
export async function transact<T>(database: Database, work: (sql: Sql) => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await begin(database, '', work);
    } catch (error) {
      if (errorCode(error) !== DEADLOCK || tries === DEADLOCK_TRIES) throw error;
    }
  }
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

  const budget = turns.get(database) ?? new Budget(TRANSACTIONS, { store: 'database', ms: PATIENCE_SECONDS * 1000 });
  turns.set(database, budget);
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
