/**
 * The tables of a shard that hold accounts' rows, whichever package made them. They are known by their columns, so that
 * removing or checking an account cannot overlook one: `account_id` leads the primary key, and a column named `blob`
 * holds a reference.
 */
import type { Sql } from '@postern/platform';

export interface AccountTable {
  name: string;
  holdsBlobs: boolean;
}

export async function accountTables(sql: Sql): Promise<AccountTable[]> {
  return sql<AccountTable[]>`
    select relname as name, exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'blob') as holds_blobs
    from pg_class
    join pg_index on indrelid = pg_class.oid and indisprimary
    join pg_attribute on attrelid = pg_class.oid and attnum = indkey[0]
    where attname = 'account_id' and relnamespace = current_schema()::regnamespace
    order by relname`;
}
