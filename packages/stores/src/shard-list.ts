/** The shards as the operator sees and steers them. */
import { OBJECTS_HOLD } from '@postern/blobs';
import type { Mailstore } from '@postern/mailstore';
import { holding, PosternError, scan, StoreUnavailable } from '@postern/platform';

export interface ShardSummary {
  number: number;
  isUp: boolean;
  /** To new accounts. */
  isOpen: boolean;
  accounts: number;
  /** The addresses of accounts whose move from here has begun and not ended. */
  leaving: string[];
}

export async function listShards({ shards }: Mailstore): Promise<ShardSummary[]> {
  const rows = await scan(
    shards.shelf(0).database,
    (sql) => sql<Omit<ShardSummary, 'isUp'>[]>`
      select number, is_open, coalesce(counted.accounts, 0) as accounts,
        to_json(array(select address from moves join accounts using (id) where from_shard = number)) as leaving
      from shards left join (select shard, count(*) as accounts from accounts group by shard) counted on shard = number
      order by number`,
  );
  return rows.map(({ number, ...row }) => ({ number, isUp: !shards.down().includes(number), ...row }));
}

export async function setShardOpen(mailstore: Mailstore, shard: number, isOpen: boolean): Promise<void> {
  checkShard(mailstore, shard);
  const { count } = await mailstore.shelf(0).database`
    update shards set is_open = ${isOpen}
    where number = ${shard} and (${isOpen}::boolean or exists (select from shards where is_open and number <> ${shard}))`;
  if (count === 0) throw new PosternError('badShard', 'New accounts need one open shard. Open another first.');
}

export function checkShard({ shards }: Mailstore, shard: number): void {
  if (shard < shards.count) return;
  throw new PosternError('badShard', `There is no shard ${shard}. To add it, put its URL in POSTERN_SHARD_URLS.`);
}

/** Those that are open and up. */
export async function shardsForNewAccounts({ shards }: Mailstore): Promise<number[]> {
  const rows = await shards.shelf(0).database<{ number: number }[]>`
    select number from shards where is_open and number = any(${shards.up().map(({ shard }) => shard)}::int[]) order by number`;
  if (rows.length === 0) throw new StoreUnavailable('database for new accounts', 'every open shard is down');
  return rows.map(({ number }) => number);
}

/** Runs `work` while no shard deletes an object. */
export async function holdingObjects<T>({ shards }: Mailstore, work: () => Promise<T>): Promise<T> {
  let held = work;
  for (const { database } of shards.all().toReversed()) {
    const inner = held;
    held = () => holding(database, OBJECTS_HOLD, inner);
  }
  return held();
}
