/** RFC 9051 §6.3.7: a subscription outlives its mailbox. These are the paths of those that have. */
import type { Sql } from '@postern/platform';

/** A reader or a writer. */
interface InAccount {
  sql: Sql;
  accountId: number;
}

const MAX_PATHS = 1000;

export async function keptSubscriptions({ sql, accountId }: InAccount): Promise<string[]> {
  const [row] = await sql<{ paths: string[] }[]>`select paths from kept_subscriptions where account_id = ${accountId}`;
  return row?.paths ?? [];
}

/** Past the limit, the oldest is forgotten. */
export async function keepSubscription({ sql, accountId }: InAccount, path: string): Promise<void> {
  await sql`
    insert into kept_subscriptions as kept values (${accountId}, array[${path}::text])
    on conflict (account_id) do update
    set paths = (excluded.paths || array_remove(kept.paths, ${path}::text))[1:${MAX_PATHS}::int]`;
}

/** Tells whether there was one. */
export async function dropSubscription({ sql, accountId }: InAccount, path: string): Promise<boolean> {
  const { count } = await sql`
    update kept_subscriptions set paths = array_remove(paths, ${path}::text)
    where account_id = ${accountId} and ${path}::text = any(paths)`;
  return count > 0;
}
