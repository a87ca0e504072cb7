import type { Fragment, Settings, Sql } from '@postern/platform';

export interface Account {
  id: number;
  /** The canonical address, which is also the login name. */
  address: string;
  name: string;
  /** The database that holds the account's mail. */
  shard: number;
  quotaBytes: number;
  isAdmin: boolean;
  /** Cannot log in; mail still arrives. */
  isSuspended: boolean;
}

/** The select list that makes an `Account` from the table `accounts`. */
export function accountColumns(sql: Sql, { defaultQuota }: Pick<Settings, 'defaultQuota'>): Fragment {
  return sql`
    accounts.id, accounts.address, accounts.name, accounts.shard, accounts.is_admin, accounts.is_suspended,
    coalesce(accounts.quota_bytes, ${defaultQuota}::bigint) as quota_bytes`;
}
