import type { AccountReader } from './account-reader.ts';

export interface AccountListing {
  /** In order of arrival. */
  keys: number[];
  /** The mailboxes in which an email has IMAP's \Deleted. */
  deletedIn: Map<number, number[]>;
}

/** Every email of an account, for an export. */
export async function listAccount({ sql, accountId }: AccountReader): Promise<AccountListing> {
  const keys: number[] = [];
  const query = sql<{ key: number }[]>`
    select key from emails where account_id = ${accountId} order by received_at, key`;
  for await (const rows of query.cursor(10_000)) keys.push(...rows.map(({ key }) => key));
  const marked = await sql<{ emailKey: number; mailboxIds: number[] }[]>`
    select email_key, json_agg(mailbox_id) as mailbox_ids from memberships
    where account_id = ${accountId} and is_deleted group by email_key`;
  return { keys, deletedIn: new Map(marked.map(({ emailKey, mailboxIds }) => [emailKey, mailboxIds])) };
}
