/**
 * Shares the sending of pushes between any number of nodes. A change marks subscriptions as stale; one node claims each
 * for a while, tells it what has happened since its cursor, and saves the new cursor. A push is therefore repeated only
 * if a node dies between sending and saving, and a change made while no node ran is pushed late instead of never.
 */
import { type Database, theRow, transact } from '@postern/platform';
import { removeSubscription, type Subscription } from './subscriptions.ts';

const LEASE_MS = 30_000;

export interface Claim extends Subscription {
  accountId: number;
  cursor: string | null;
  watched: number[];
  failures: number;
  heldUntil: number;
}

/** Those of one shard. */
export class DuePushes {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Null stands for every account. */
  async markStale(accountIds: number[] | null): Promise<void> {
    await transact(this.#database, async (sql) => {
      await sql`
        update push_subscriptions set is_stale = true
        where not is_stale ${accountIds ? sql`and watched && ${accountIds}::bigint[]` : sql``}`;
    });
  }

  /** Each must be released or removed. If neither happens, it comes due again when its lease ends. */
  async claim(limit: number): Promise<Claim[]> {
    const now = Date.now();
    return this.#database<Claim[]>`
      with due as materialized (
        select account_id, id from push_subscriptions
        where (is_stale and held_until <= ${now}) or check_at <= ${now}
        limit ${limit} for update skip locked
      )
      update push_subscriptions as claimed
      set is_stale = false, held_until = ${now + LEASE_MS}, check_at = ${now + LEASE_MS}
      from due where claimed.account_id = due.account_id and claimed.id = due.id
      returning claimed.*`;
  }

  /** Saves the claim's cursor, accounts and failures. It is left alone for `holdMs`, and looked at after `checkMs`. */
  async release(claim: Claim, { holdMs, checkMs }: { holdMs: number; checkMs: number }): Promise<void> {
    const now = Date.now();
    await this.#database`
      update push_subscriptions
      set cursor = ${claim.cursor}, watched = ${claim.watched}::bigint[], failures = ${claim.failures},
        held_until = ${now + holdMs}, check_at = ${now + checkMs}
      where account_id = ${claim.accountId} and id = ${claim.id} and held_until = ${claim.heldUntil}`;
  }

  remove({ accountId, id }: Claim): Promise<void> {
    return removeSubscription({ sql: this.#database, accountId }, id);
  }

  /** When `claim` will next find one, unless there is news; null if there are no subscriptions. */
  async nextDueAt(): Promise<number | null> {
    const rows = await this.#database<{ dueAt: number | null }[]>`
      select least(
        (select min(held_until) from push_subscriptions where is_stale),
        (select min(check_at) from push_subscriptions)
      ) as due_at`;
    return theRow(rows).dueAt;
  }
}
