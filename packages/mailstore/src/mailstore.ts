import type { BlobShelf } from '@postern/blobs';
import type { Part } from '@postern/mime';
import { errorCode, isOutage, snapshot, type Sql, transact } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import { AccountReader, noSuchAccount } from './account-reader.ts';
import { accountTables, deleteRows } from './account-tables.ts';
import { AccountWriter } from './account-writer.ts';
import { newEpoch } from './begin-epoch.ts';
import { type Copy, deliverOnce, type Delivery, type DeliveryOutcome, findUndelivered } from './deliver.ts';
import { follow, locate, outlastMove } from './follow-moves.ts';
import { type Expected, loadExpected, lockLedgers } from './load-ledgers.ts';
import type { AccountRef } from './model.ts';
import { type PreparedEmail, prepareEmails } from './prepare-emails.ts';
import { saveLedgers } from './save-ledgers.ts';
import type { Shards } from './shards.ts';
import { Uploads } from './uploads.ts';
import { type Fault, verifyShard } from './verify-shard.ts';
import { announceChanges, type ChangeListener, Watchers } from './watchers.ts';
import { type AccountsWrite, writeAccounts } from './write-accounts.ts';
import { createFirstMailboxes } from './write-mailboxes.ts';

/** An account this far under its quota is not looked at again for a few seconds. */
const AMPLE_ROOM_BYTES = 2 ** 30;

/** The way to every account's mail. */
export class Mailstore {
  readonly shards: Shards;
  readonly uploads: Uploads = new Uploads(this);
  readonly #watchers: Watchers;
  readonly #recentUsage = new LRUCache<number, number>({ max: 100_000, ttl: 10_000 });

  constructor(shards: Shards) {
    this.shards = shards;
    this.#watchers = new Watchers(shards);
  }

  shelf(shard: number): BlobShelf {
    return this.shards.shelf(shard);
  }

  reader(account: AccountRef): AccountReader {
    return new AccountReader(this.shards, account);
  }

  /** Runs reads of an account, and again if it has left the shard that they went to. */
  follow<T>(account: AccountRef, read: () => Promise<T>): Promise<T> {
    return follow(this.shards, account, read);
  }

  /** Makes sure of the account's shard, before reads that cannot be repeated. */
  async locate(account: AccountRef): Promise<void> {
    await locate(this.shards, account);
  }

  /** For a write that names the account's shard itself, as `writeMany` does. */
  outlastMove<T>(account: AccountRef, write: () => Promise<T>): Promise<T> {
    return outlastMove(this.shards, account, write);
  }

  /** Several reads that see the account at one moment. */
  async snapshot<T>(account: AccountRef, read: (reader: AccountReader) => Promise<T>): Promise<T> {
    await this.locate(account);
    return snapshot(this.shelf(account.shard).database, (sql) => read(new AccountReader(this.shards, account, sql)));
  }

  /** Stores parsed messages' bytes, so that a writer can add them. */
  prepare({ shard }: Pick<AccountRef, 'shard'>, messages: Part[]): Promise<PreparedEmail[]> {
    return prepareEmails(this.shelf(shard), messages);
  }

  /**
   * One transaction on one account. `work` may run more than once. The emails of `keys` come loaded, in the same round
   * trip as the lock. It waits for a move of the account, and follows it.
   */
  write<T>(account: AccountRef, work: (writer: AccountWriter) => T | Promise<T>, keys: number[] = []): Promise<T> {
    const { id } = account;
    return this.#writeAccount(account, (shard) => ({
      keys,
      async work(sql, ledgers) {
        const ledger = ledgers.get(id);
        if (!ledger) throw noSuchAccount(id);
        return work(new AccountWriter(sql, shard, ledger));
      },
    }));
  }

  /**
   * One transaction on several accounts of a shard. One that does not exist gets no writer; one that is moving makes it
   * throw `AccountsMoving`. The threads of `expected`, the emails that `work` will add, are loaded with one query.
   */
  async writeMany<T>(
    shard: number,
    accountIds: number[],
    work: (sql: Sql, writers: Map<number, AccountWriter>) => Promise<T>,
    expected: Expected[] = [],
  ): Promise<T> {
    if (accountIds.length === 0) return transact(this.shelf(shard).database, (sql) => work(sql, new Map()));
    return writeAccounts(this.shards, {
      shard,
      accountIds,
      async work(sql, ledgers) {
        await loadExpected(sql, ledgers, expected);
        return work(sql, new Map([...ledgers].map(([id, ledger]) => [id, new AccountWriter(sql, shard, ledger)])));
      },
    });
  }

  /** One transaction for many copies to many accounts of one shard. It may throw `AccountsMoving`. */
  deliver(shard: number, deliveries: Delivery[]): Promise<DeliveryOutcome[]> {
    return writeAccounts(this.shards, {
      shard,
      accountIds: [...new Set(deliveries.map(({ accountId }) => accountId))],
      work: (sql, ledgers) => deliverOnce(sql, shard, ledgers, deliveries),
    });
  }

  /** Exact near the quota; far from it, up to ten seconds old. */
  async usedBytes(account: AccountRef & { quotaBytes: number }): Promise<number> {
    const recent = this.#recentUsage.get(account.id);
    if (recent !== undefined && account.quotaBytes - recent > AMPLE_ROOM_BYTES) return recent;
    const { usedBytes } = await this.reader(account).state();
    this.#recentUsage.set(account.id, usedBytes);
    return usedBytes;
  }

  /** The same, or null while the account's shard is down and the main database is not. */
  async usedBytesIfKnown(account: AccountRef & { quotaBytes: number }): Promise<number | null> {
    try {
      return await this.shards.on(account.shard, () => this.usedBytes(account));
    } catch (error) {
      if (account.shard === 0 || !isOutage(error)) throw error;
      return null;
    }
  }

  /** Mail for a shard that is down is taken, and waits in the queue. */
  async hasRoom(account: AccountRef & { quotaBytes: number }): Promise<boolean> {
    try {
      return ((await this.usedBytesIfKnown(account)) ?? 0) < account.quotaBytes;
    } catch (error) {
      // An account whose removal was cut short must not hold up the rest of its groups.
      if (errorCode(error) === 'noSuchAccount') return false;
      throw error;
    }
  }

  watch({ id }: AccountRef, listener: () => void): Promise<() => void> {
    return this.#watchers.watch(id, listener);
  }

  watchAll(listener: ChangeListener): Promise<() => void> {
    return this.#watchers.watchAll(listener);
  }

  /** Gives new accounts their rows and first mailboxes. */
  async createAccounts(accounts: AccountRef[]): Promise<void> {
    for (const [shard, group] of Map.groupBy(accounts, (account) => account.shard)) {
      const ids = group.map(({ id }) => id);
      await transact(this.shelf(shard).database, async (sql) => {
        await sql`insert into mail_accounts (account_id, epoch) select unnest(${ids}::bigint[]), ${newEpoch()}`;
        const ledgers = [...(await lockLedgers(sql, ids)).values()];
        for (const ledger of ledgers) createFirstMailboxes(ledger);
        await saveLedgers(sql, ledgers);
      });
    }
  }

  /** Removes every row of the account, and destroys the keys of blobs that nobody else holds. */
  async destroyAccount(account: AccountRef): Promise<void> {
    const { id } = account;
    await this.#writeAccount(account, () => ({
      async work(sql) {
        await sql.batch([...announceChanges(sql, [id]), sql`delete from departures where id = ${id}`]);
        for (const table of await accountTables(sql)) await deleteRows(sql, table, id);
      },
    }));
  }

  /** Replaces the account's counts and quota usage with ones worked out from its emails. */
  async recount(account: AccountRef): Promise<void> {
    await this.#writeAccount(account, () => ({
      async work(_, ledgers) {
        for (const ledger of ledgers.values()) ledger.needsRecount = true;
      },
    }));
  }

  async verify(): Promise<Fault[]> {
    return (await Promise.all(this.shards.all().map(({ shard }) => verifyShard(this.shards, shard)))).flat();
  }

  async findUndelivered(copies: Copy[]): Promise<Copy[]> {
    return (await Promise.all(this.shards.all().map(({ database }) => findUndelivered(database, copies)))).flat();
  }

  #writeAccount<T>(
    account: AccountRef,
    writeOn: (shard: number) => Pick<AccountsWrite<T>, 'keys' | 'work'>,
  ): Promise<T> {
    return this.outlastMove(account, () => {
      const { id, shard } = account;
      return writeAccounts(this.shards, { shard, accountIds: [id], ...writeOn(shard) });
    });
  }
}
