/**
 * The steps that carry an account from one shard to another. Each may be cut short or repeated, also by two movers at
 * once. The account is writable in at most one place: it is fenced before its rows are read, and the one transaction
 * that writes them on the other shard is the point of no return.
 */
import { pipeline } from 'node:stream/promises';
import { type BlobShelf, changeReferences, copyBlobs } from '@postern/blobs';
import { type Fragment, inBatches, PosternError, snapshot, type Sql, transact } from '@postern/platform';
import { type AccountTable, accountTables, blobsHeldIn, deleteRows } from './account-tables.ts';
import { announceChanges } from './watchers.ts';

const ARRIVING: AccountTable = { name: 'arriving_blobs', holdsBlobs: true };
/** What stays behind for a while: too much to delete at once, and never looked at without the account's row. */
const BULK = new Set(['emails', 'memberships', 'mailboxes', 'threads', 'thread_links', 'history', 'receipts']);
const PAGE_BLOBS = 500;
const PAGE_ROWS = 5000;

export class AccountMove {
  readonly accountId: number;
  readonly from: BlobShelf;
  readonly to: BlobShelf;

  constructor(accountId: number, from: BlobShelf, to: BlobShelf) {
    this.accountId = accountId;
    this.from = from;
    this.to = to;
  }

  /** Copies the blobs that have not been copied yet, and returns how many. The account may be in use. */
  async copyBlobs(onProgress: (done: number, total: number) => void = () => {}): Promise<number> {
    const { accountId, from, to } = this;
    const tables = await ownTables(from.database);
    const [held, copied] = await Promise.all([
      this.#listBlobs(from.database, tables),
      this.#listBlobs(to.database, [ARRIVING]),
    ]);
    const lacking = held.difference(copied);
    let done = 0;
    for await (const hashes of inBatches(lacking, { maxItems: PAGE_BLOBS })) {
      const staged = await copyBlobs(
        from,
        to,
        hashes.map((hash) => ({ hash, records: [] })),
      );
      const written = staged.filter(({ records }) => records.length > 0).map(({ hash }) => hash);
      await transact(to.database, async (sql) => {
        // One that is neither written nor here was destroyed meanwhile.
        const rows = await sql<{ hash: string }[]>`
          insert into arriving_blobs
          select ${accountId}::bigint, decode(given, 'hex') from unnest(${hashes}::text[]) as given
          where given = any(${written}::text[]) or exists (select from blobs where hash = decode(given, 'hex'))
          on conflict do nothing returning encode(blob, 'hex') as hash`;
        const entered = new Set(rows.map(({ hash }) => hash));
        await changeReferences(
          sql,
          staged.filter(({ hash }) => entered.has(hash)),
          [],
        );
      });
      onProgress((done += hashes.length), lacking.size);
    }
    return lacking.size;
  }

  /** Work that `isStaying` guards is no longer begun. Writes go on. */
  async announce(): Promise<void> {
    await this.from.database`
      insert into departures select account_id, ${this.to.shard}::int from mail_accounts where account_id = ${this.accountId}
      on conflict (id) do update set to_shard = excluded.to_shard`;
  }

  /** Waits for the writer that holds the account's row. Every later one finds the marker. */
  async fence(): Promise<void> {
    await transact(this.from.database, async (sql) => {
      await this.#lockRow(sql);
      await sql`update mail_accounts set is_fenced = true where account_id = ${this.accountId} and ${this.#isAnnounced(sql)}`;
    });
  }

  /** Copies every row. Once this commits, the account lives on the other shard. */
  async copyRows(): Promise<void> {
    const { accountId } = this;
    await transact(this.to.database, async (sql) => {
      await sql`select pg_advisory_xact_lock(${this.#lockKey(sql)})`;
      if (await this.#lockRow(sql)) return;
      // Read under the lock above, which `reopen` needs too.
      const row = await transact(this.from.database, (source) => this.#lockRow(source));
      if (!row?.isFenced || !row.isAnnounced) {
        throw new PosternError('moveCancelled', 'The move was cancelled, or the user removed.');
      }

      const tables = await ownTables(sql);
      await sql`delete from departures where id = ${accountId}`;
      for (const table of tables) await deleteRows(sql, table, accountId);
      await snapshot(this.from.database, async (source) => {
        for (const { name } of tables) {
          const rows = await source
            .unsafe(`copy (select * from "${name}" where account_id = ${accountId}) to stdout`)
            .readable();
          await pipeline(rows, await sql.unsafe(`copy "${name}" from stdin`).writable());
        }
      });
      await sql`update mail_accounts set is_fenced = false where account_id = ${accountId}`;
      await this.#handOverBlobs(sql, tables);
    });
  }

  /** Whether the point of no return has been passed. */
  async hasArrived(): Promise<boolean> {
    if (await transact(this.to.database, (sql) => this.#lockRow(sql))) return true;
    // It may have been removed since.
    return transact(this.from.database, async (sql) => {
      return !(await this.#lockRow(sql)) && (await sql`select where ${this.#isAnnounced(sql)}`).length > 0;
    });
  }

  /** Once it has arrived: sends readers and writers on to the other shard. */
  async depart(): Promise<void> {
    await transact(this.from.database, async (sql) => {
      const row = await this.#lockRow(sql);
      if (!row?.isFenced || !row.isAnnounced) return;
      const tables = (await accountTables(sql)).filter(({ name }) => !BULK.has(name));
      for (const table of tables) await deleteRows(sql, table, this.accountId);
      await sql.batch(announceChanges(sql, [this.accountId]));
    });
  }

  /** Deletes what stayed behind, in short transactions. */
  async sweepUp(): Promise<void> {
    for (const table of await ownTables(this.from.database)) {
      for (let count = PAGE_ROWS; count === PAGE_ROWS;) {
        count = await transact(this.from.database, async (sql) => {
          // A mover that has fallen far behind must not delete an account that has come back.
          await sql`select pg_advisory_xact_lock(${this.#lockKey(sql)})`;
          return (await this.#lockRow(sql)) ? 0 : deleteRows(sql, table, this.accountId, PAGE_ROWS);
        });
      }
    }
  }

  /** Lets the account go on where it was, unless its rows are being copied or have been. Tells whether it did. */
  reopen(): Promise<boolean> {
    const { accountId } = this;
    return transact(this.from.database, async (sql) => {
      const row = await this.#lockRow(sql);
      if (!row) return (await sql`select where ${this.#isAnnounced(sql)}`).length === 0;
      if (row.isFenced && !(await this.#isUntouched())) return false;
      await sql`update mail_accounts set is_fenced = false where account_id = ${accountId} and is_fenced`;
      await sql`delete from departures where id = ${accountId}`;
      return true;
    });
  }

  /** Lets go of blobs that were copied for nothing. */
  async dropCopies(): Promise<void> {
    for (let count = PAGE_ROWS; count === PAGE_ROWS;) {
      count = await transact(this.to.database, (sql) => deleteRows(sql, ARRIVING, this.accountId, PAGE_ROWS));
    }
  }

  #isUntouched(): Promise<boolean> {
    return transact(this.to.database, async (sql) => {
      const isFree = (await sql`select where pg_try_advisory_xact_lock(${this.#lockKey(sql)})`).length > 0;
      return isFree && !(await this.#lockRow(sql));
    });
  }

  /** Each copied blob has one reference, which is nearly always just what the rows need. */
  async #handOverBlobs(sql: Sql, tables: AccountTable[]): Promise<void> {
    const rows = await sql<{ hash: string; lacking: number }[]>`
      with released as (delete from arriving_blobs where account_id = ${this.accountId} returning blob)
      select encode(blob, 'hex') as hash, sum(change) as lacking
      from (
        select blob, 1 as change from (${blobsHeldIn(sql, tables, this.accountId)}) held
        union all
        select blob, -1 from released
      ) changes
      group by blob having sum(change) <> 0`;
    await changeReferences(
      sql,
      rows.flatMap(({ hash, lacking }) => Array.from({ length: lacking }, () => ({ hash, records: [] }))),
      rows.filter(({ lacking }) => lacking < 0).map(({ hash }) => hash),
    );
  }

  async #listBlobs(sql: Sql, tables: AccountTable[]): Promise<Set<string>> {
    const rows = await sql<{ hash: string }[]>`
      select encode(blob, 'hex') as hash from (${blobsHeldIn(sql, tables, this.accountId)}) held`;
    return new Set(rows.map(({ hash }) => hash));
  }

  /** A transaction that has locked a row also waits for the replicas, so what it saw cannot be lost in a failover. */
  async #lockRow(sql: Sql): Promise<{ isFenced: boolean; isAnnounced: boolean } | undefined> {
    const [[row], announced] = await Promise.all([
      sql<{ isFenced: boolean }[]>`select is_fenced from mail_accounts where account_id = ${this.accountId} for update`,
      sql`select from departures where id = ${this.accountId} and to_shard = ${this.to.shard} for share`,
    ]);
    return row && { ...row, isAnnounced: announced.length > 0 };
  }

  #isAnnounced(sql: Sql): Fragment {
    return sql`exists (select from departures where id = ${this.accountId} and to_shard = ${this.to.shard})`;
  }

  #lockKey(sql: Sql): Fragment {
    return sql`hashtextextended(${`arrival of ${this.accountId}`}, 0)`;
  }
}

async function ownTables(sql: Sql): Promise<AccountTable[]> {
  return (await accountTables(sql)).filter(({ name }) => name !== ARRIVING.name);
}
