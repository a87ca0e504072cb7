import { type BlobShelf, changeReferences } from '@postern/blobs';
import type { Part } from '@postern/mime';
import { PosternError, snapshot, type Sql, transact } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import { AccountReader, noSuchAccount } from './account-reader.ts';
import { accountTables } from './account-tables.ts';
import { AccountWriter } from './account-writer.ts';
import { newEpoch } from './begin-epoch.ts';
import { type Copy, deliverOnce, type Delivery, type DeliveryOutcome, findUndelivered } from './deliver.ts';
import type { Ledger } from './ledger.ts';
import { addStored, loadLinks, lockLedgers, readStored, type Wanted } from './load-ledgers.ts';
import type { AccountRef } from './model.ts';
import { type PreparedEmail, prepareEmails } from './prepare-emails.ts';
import { repairCounts } from './recount.ts';
import { saveLedgers } from './save-ledgers.ts';
import { Uploads } from './uploads.ts';
import { type Fault, verifyShard } from './verify-shard.ts';
import { announceChanges, type ChangeListener, Watchers } from './watchers.ts';
import { createFirstMailboxes } from './write-mailboxes.ts';

/** An account this far under its quota is not looked at again for a few seconds. */
const AMPLE_ROOM_BYTES = 2 ** 30;

/** The way to every account's mail. */
export class Mailstore {
  readonly shelves: readonly BlobShelf[];
  readonly uploads: Uploads = new Uploads(this);
  readonly #watchers: Watchers;
  readonly #recentUsage = new LRUCache<number, number>({ max: 100_000, ttl: 10_000 });

  /** One shelf for each shard, in order. */
  constructor(shelves: BlobShelf[]) {
    this.shelves = shelves;
    this.#watchers = new Watchers(shelves.map(({ database }) => database));
  }

  shelf(shard: number): BlobShelf {
    const shelf = this.shelves[shard];
    if (!shelf) throw new PosternError('noSuchShard', `Shard ${shard} is not configured on this node.`);
    return shelf;
  }

  reader({ id, shard }: AccountRef): AccountReader {
    const shelf = this.shelf(shard);
    return new AccountReader(shelf.database, shelf, id);
  }

  /** Several reads that see the account at one moment. */
  async snapshot<T>({ id, shard }: AccountRef, read: (reader: AccountReader) => Promise<T>): Promise<T> {
    const shelf = this.shelf(shard);
    return snapshot(shelf.database, (sql) => read(new AccountReader(sql, shelf, id)));
  }

  /** Stores parsed messages' bytes, so that a writer can add them. */
  prepare({ shard }: Pick<AccountRef, 'shard'>, messages: Part[]): Promise<PreparedEmail[]> {
    return prepareEmails(this.shelf(shard), messages);
  }

  /**
   * One transaction on one account. `work` may run more than once. The
   * emails of `keys` come loaded, in the same round trip as the lock.
   */
  write<T>(
    { id, shard }: AccountRef,
    work: (writer: AccountWriter) => T | Promise<T>,
    keys: number[] = [],
  ): Promise<T> {
    return transact(this.shelf(shard).database, async (sql) => {
      const [ledgers, stored] = await Promise.all([lockLedgers(sql, [id]), readStored(sql, id, keys)]);
      const ledger = ledgers.get(id);
      if (!ledger) throw noSuchAccount(id);
      addStored(ledger, stored);
      const result = await work(new AccountWriter(sql, ledger));
      await finish(sql, ledgers);
      return result;
    });
  }

  /**
   * One transaction on several accounts of a shard. One that does not exist gets no writer. The threads of `expected`,
   * the emails that `work` will add, are loaded with one query.
   */
  writeMany<T>(
    shard: number,
    accountIds: number[],
    work: (sql: Sql, writers: Map<number, AccountWriter>) => Promise<T>,
    expected: { accountId: number; email: PreparedEmail }[] = [],
  ): Promise<T> {
    if (accountIds.length === 0) return transact(this.shelf(shard).database, (sql) => work(sql, new Map()));
    return this.#writeLedgers(shard, accountIds, async (sql, ledgers) => {
      const links = expected.flatMap(({ accountId, email }) => {
        const ledger = ledgers.get(accountId);
        return ledger ? email.links.map((link): Wanted => [ledger, link]) : [];
      });
      await loadLinks(sql, links);
      return work(sql, new Map([...ledgers].map(([id, ledger]) => [id, new AccountWriter(sql, ledger)])));
    });
  }

  /** One transaction for many copies to many accounts of one shard. */
  deliver(shard: number, deliveries: Delivery[]): Promise<DeliveryOutcome[]> {
    const accountIds = [...new Set(deliveries.map(({ accountId }) => accountId))];
    return this.#writeLedgers(shard, accountIds, (sql, ledgers) => deliverOnce(sql, ledgers, deliveries));
  }

  /** Exact near the quota; far from it, up to ten seconds old. */
  async usedBytes(account: AccountRef & { quotaBytes: number }): Promise<number> {
    const recent = this.#recentUsage.get(account.id);
    if (recent !== undefined && account.quotaBytes - recent > AMPLE_ROOM_BYTES) return recent;
    const { usedBytes } = await this.reader(account).state();
    this.#recentUsage.set(account.id, usedBytes);
    return usedBytes;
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
  async destroyAccount({ id, shard }: AccountRef): Promise<void> {
    await transact(this.shelf(shard).database, async (sql) => {
      await lockLedgers(sql, [id]);
      await sql.batch(announceChanges(sql, [id]));
      for (const { name, holdsBlobs } of await accountTables(sql)) {
        const returning = holdsBlobs ? sql`returning encode(blob, 'hex') as blob` : sql``;
        const rows = await sql<
          { blob: string | null }[]
        >`delete from ${sql(name)} where account_id = ${id} ${returning}`;
        await changeReferences(
          sql,
          [],
          rows.flatMap(({ blob }) => blob ?? []),
        );
      }
    });
  }

  /** Replaces the account's counts and quota usage with ones worked out from its emails. */
  async recount({ id, shard }: AccountRef): Promise<void> {
    await this.#writeLedgers(shard, [id], async (_, ledgers) => {
      for (const ledger of ledgers.values()) ledger.needsRecount = true;
    });
  }

  async verify(): Promise<Fault[]> {
    return (await Promise.all(this.shelves.map(verifyShard))).flat();
  }

  async findUndelivered(copies: Copy[]): Promise<Copy[]> {
    return (await Promise.all(this.shelves.map(({ database }) => findUndelivered(database, copies)))).flat();
  }

  #writeLedgers<T>(
    shard: number,
    accountIds: number[],
    work: (sql: Sql, ledgers: Map<number, Ledger>) => Promise<T>,
  ): Promise<T> {
    return transact(this.shelf(shard).database, async (sql) => {
      const ledgers = await lockLedgers(sql, accountIds);
      const result = await work(sql, ledgers);
      await finish(sql, ledgers);
      return result;
    });
  }
}

/** Saves the ledgers, and then counts afresh where counting by difference did not serve. */
async function finish(sql: Sql, ledgers: Map<number, Ledger>): Promise<void> {
  await saveLedgers(sql, [...ledgers.values()]);

  const miscounted = [...ledgers].flatMap(([id, { needsRecount }]) => (needsRecount ? id : []));
  if (miscounted.length > 0) {
    const fresh = [...(await lockLedgers(sql, miscounted)).values()];
    for (const ledger of fresh) await repairCounts(sql, ledger);
    await saveLedgers(sql, fresh);
  }
}
