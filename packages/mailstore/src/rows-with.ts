import type { Fragment, Sql } from '@postern/platform';

const KEY_COLUMNS = { emails: 'key', threads: 'id' };

/**
 * An account's rows with these keys, under the table's name, by one look-up each. Given `key = any(…)`, the planner would
 * read the whole account whenever its statistics say that accounts are small. A fragment must not repeat a key.
 */
export function rowsWith(
  sql: Sql,
  table: keyof typeof KEY_COLUMNS,
  accountId: number,
  keys: number[] | Fragment,
): Fragment {
  const list = Array.isArray(keys) ? listOf(sql, [...new Set(keys)]) : keys;
  return sql`
    unnest(${list}) as wanted, lateral (
      select * from ${sql(table)} where account_id = ${accountId} and ${sql(KEY_COLUMNS[table])} = wanted offset 0
    ) as ${sql(table)}`;
}

/** A list whose length the planner cannot see. It would plan each short one afresh, which costs more than the query. */
export function listOf(sql: Sql, numbers: number[]): Fragment {
  return sql`(select ${numbers}::bigint[])::bigint[]`;
}
