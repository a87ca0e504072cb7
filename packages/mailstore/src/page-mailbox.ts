/** A mailbox by date, from its counts and one stretch of an index: the cost does not depend on the mailbox's size. */
import type { Fragment } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import type { EmailPage, EmailQuery } from './email-query.ts';
import type { AccountState, EmailRef } from './model.ts';

interface Row extends AccountState {
  total: number;
  position: number;
  emails: [key: number, threadId: number][];
}

/** Threads can be collapsed only in descending order, where each one's newest email stands for it. */
export async function pageMailbox(
  reader: AccountReader,
  mailboxId: number,
  order: 'asc' | 'desc',
  { collapseThreads, anchor, position, limit }: EmailQuery,
): Promise<EmailPage | null> {
  const { sql, accountId } = reader;
  const isListed = sql`
    account_id = ${accountId} and mailbox_id = ${mailboxId} ${collapseThreads ? sql`and is_newest` : sql``}`;
  const origin = anchor ? await indexOf(reader, anchor, isListed, order) : 0;
  if (origin === undefined) return null;

  const total = collapseThreads ? sql`total_threads` : sql`total_emails`;
  const direction = order === 'asc' ? sql`asc` : sql`desc`;
  const start = !anchor && position < 0 ? sql`${total} + ${position}::bigint` : sql`${origin + position}::bigint`;
  // The limit is hidden from the planner, which would sort the whole mailbox if it took it to be smaller than a page.
  const [page] = await sql<Row[]>`
    select state.*, ${total} as total, start.position, to_json(array(
      select array[email_key, thread_id] from (
        select email_key, thread_id from memberships_by_date where ${isListed}
        order by received_at ${direction}, email_key ${direction}
        offset start.position limit (select ${limit}::bigint)
      ) as page
    )) as emails
    from (${reader.selectState()}) as state, mailboxes, lateral (select greatest(0, ${start}) as position) as start
    where account_id = ${accountId} and id = ${mailboxId}`;

  if (!page) return { emails: [], position: Math.max(0, position), total: 0 };
  const { emails, total: count, position: first, ...state } = page;
  const refs = emails.map(([key, threadId]) => ({ key, threadId }));
  return { emails: refs, total: count, position: first, ...(!anchor && { state }) };
}

async function indexOf(
  { sql, accountId }: AccountReader,
  { key, threadId }: EmailRef,
  isListed: Fragment,
  order: 'asc' | 'desc',
): Promise<number | undefined> {
  const precedes = order === 'asc' ? sql`<` : sql`>`;
  const [anchor] = await sql<{ index: number }[]>`
    select (
      select count(*) from memberships_by_date
      where ${isListed} and (received_at, email_key) ${precedes} (anchor.received_at, anchor.key)
    ) as index
    from emails as anchor
    where account_id = ${accountId} and key = ${key} and thread_id = ${threadId} and exists (
      select from memberships_by_date where ${isListed} and received_at = anchor.received_at and email_key = anchor.key
    )`;
  return anchor?.index;
}
