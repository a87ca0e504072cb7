/**
 * How readers and writers find an account that moves. The directory only gives a hint: a shard that an account has left
 * says where it went, and that is followed. An `AccountRef` is corrected in place, so all who share it follow too.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Fragment, isOutage, type Sql, StoreUnavailable } from '@postern/platform';
import type { AccountRef } from './model.ts';
import type { Shards } from './shards.ts';

const FENCE_PATIENCE_MS = 30_000;
const FENCE_POLL_MS = 100;

/** A transaction has changed nothing, because some of its accounts are being moved or have been. */
export class AccountsMoving extends StoreUnavailable {
  /** By account, the shard that it has gone to; null while it is fenced. */
  readonly places: ReadonlyMap<number, number | null>;

  constructor(places: ReadonlyMap<number, number | null>) {
    super('account', 'it is being moved to another shard');
    this.places = places;
  }
}

/** Corrects the account's shard, and tells whether it was wrong. */
export async function locate(shards: Shards, account: AccountRef): Promise<boolean> {
  if (!shards.areSeveral) return false;
  const { id, shard } = account;
  const place = (await shards.on(shard, ({ database }) => findMoving(database, [id]))).get(id);
  if (typeof place !== 'number') return false;
  account.shard = place;
  await locate(shards, account);
  return true;
}

/** Runs a read, and again if the account had left its shard by the end, since its rows may have been old or gone. */
export function follow<T>(shards: Shards, account: AccountRef, read: () => Promise<T>): Promise<T> {
  if (!shards.areSeveral) return read();
  const { shard } = account;
  const hasMoved = async () => (await locate(shards, account)) || account.shard !== shard;
  return shards
    .on(shard, () => read())
    .then(
      async (result) => ((await hasMoved()) ? follow(shards, account, read) : result),
      async (error: unknown) => {
        if (isOutage(error) || !(await hasMoved())) throw error;
        return follow(shards, account, read);
      },
    );
}

/** Runs a write again, where the account then is, if it met the account's fence or came after it had left. */
export async function outlastMove<T>(shards: Shards, account: AccountRef, write: () => Promise<T>): Promise<T> {
  for (let deadline: number | undefined; ;) {
    try {
      return await write();
    } catch (error) {
      if (!(error instanceof AccountsMoving)) throw error;
      deadline ??= Date.now() + FENCE_PATIENCE_MS;
      while ((await findMoving(shards.shelf(account.shard).database, [account.id])).get(account.id) === null) {
        if (Date.now() > deadline) throw error;
        await sleep(FENCE_POLL_MS);
      }
      await locate(shards, account);
    }
  }
}

/** Those of the accounts that take no writes on this shard because of a move, as in `AccountsMoving`. */
export async function findMoving(sql: Sql, accountIds: number[]): Promise<Map<number, number | null>> {
  const rows = await sql<{ id: number; place: number | null }[]>`
    select id, case when is_fenced is null then to_shard end as place
    from departures left join mail_accounts on account_id = id
    where id = any(${accountIds}::bigint[]) and is_fenced is not false`;
  return new Map(rows.map(({ id, place }) => [id, place]));
}

/** A condition for work that is found by looking over a whole shard, and must not be begun here any more. */
export function isStaying(sql: Sql, accountId: Fragment): Fragment {
  return sql`not exists (select from departures where departures.id = ${accountId})`;
}
