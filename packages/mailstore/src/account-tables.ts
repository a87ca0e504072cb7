/**
 * The tables of a shard that hold accounts' rows, whichever package made them. They are known by their columns, so that
 * removing or checking an account cannot overlook one: `account_id` leads the primary key, and a column named `blob`
 * holds a reference. A table with a foreign key is the directory's, which shares shard 0's database.
 */
import { changeReferences } from '@postern/blobs';
import type { Fragment, Sql } from '@postern/platform';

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
      and not exists (select from pg_constraint where conrelid = pg_class.oid and contype = 'f')
    order by relname`;
}

/** A query for a row with a `blob` for each reference that the tables hold, for one account or for all. */
export function blobsHeldIn(sql: Sql, tables: AccountTable[], accountId?: number): Fragment {
  const ofAccount = accountId === undefined ? sql`` : sql`and account_id = ${accountId}`;
  const holders = tables.filter(({ holdsBlobs }) => holdsBlobs);
  return sql`union all`.join(
    holders.map(({ name }) => sql`select blob from ${sql(name)} where blob is not null ${ofAccount}`),
  );
}

/** Deletes an account's rows from a table, or `limit` of them, and lets their blobs go. Returns how many. */
export async function deleteRows(sql: Sql, table: AccountTable, accountId: number, limit?: number): Promise<number> {
  const name = sql(table.name);
  const rows = await sql<{ blob: string | null }[]>`
    delete from ${name}
    where ctid = any(array(select ctid from ${name} where account_id = ${accountId} limit ${limit ?? null}::int for update))
    ${table.holdsBlobs ? sql`returning encode(blob, 'hex') as blob` : sql``}`;
  await changeReferences(
    sql,
    [],
    rows.flatMap(({ blob }) => blob ?? []),
  );
  return rows.count;
}
