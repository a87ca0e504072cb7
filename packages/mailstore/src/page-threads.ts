/** Threads by their newest matching email. A page starts from a place, so new mail neither repeats nor hides a thread. */
import type { AccountReader } from './account-reader.ts';
import type { EmailFilter } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import { matchHits, type Narrowing, narrowingOf } from './match-hits.ts';
import type { EmailRef } from './model.ts';

export interface ThreadPlace {
  receivedAt: number;
  key: number;
}

const START: ThreadPlace = { receivedAt: Number.MAX_SAFE_INTEGER, key: 0 };
/** How many emails, for each thread wanted, are tried by date before the whole account is read. */
const WINDOW = 20;

type Listed = EmailRef & ThreadPlace;

/** A mailbox, or a filter that much mail matches, is read from indexes, however deep the page. */
export async function pageThreads(
  reader: AccountReader,
  filter: EmailFilter,
  after: ThreadPlace = START,
  limit: number,
): Promise<Listed[]> {
  const { sql, accountId } = reader;
  if (filter.kind === 'inMailbox') {
    // The limit is hidden from the planner, which would sort the whole mailbox if it took it to be smaller than a page.
    return sql<Listed[]>`
      select email_key as key, thread_id, received_at from memberships_by_date
      where account_id = ${accountId} and mailbox_id = ${filter.mailboxId} and is_newest
        and (received_at, email_key) < (${after.receivedAt}::bigint, ${after.key}::bigint)
      order by received_at desc, email_key desc limit (select ${limit}::bigint)`;
  }

  const narrowing = narrowingOf(filter);
  if (narrowing) return pageHits(reader, narrowing, after, limit);

  const recent = await pageFromWindow(reader, filter, after, limit);
  return recent.length === limit ? recent : pageFromAll(reader, filter, after, limit);
}

/** The start of the page, from the emails that follow `after` in any mailbox. */
async function pageFromWindow(reader: AccountReader, filter: EmailFilter, after: ThreadPlace, limit: number) {
  const clauses = new FilterSql(reader);
  const { account } = clauses;
  const matches = await clauses.condition(filter);
  const place = `(${clauses.number(after.receivedAt)}, ${clauses.number(after.key)})`;
  const size = clauses.number(limit * WINDOW);
  // "offset 0" keeps each step in this order, whatever the statistics say.
  const statement = `
    with following as (
      select listed.email_key from mailboxes, lateral (
        select email_key, received_at from memberships_by_date
        where account_id = ${account} and mailbox_id = mailboxes.id and (received_at, email_key) < ${place}
        order by received_at desc, email_key desc limit (select ${size})
      ) as listed
      where mailboxes.account_id = ${account}
      order by listed.received_at desc, listed.email_key desc limit ${size}
    ), newest as (
      select distinct on (thread_id) key, thread_id, received_at
      from following, lateral (select * from emails where account_id = ${account} and key = email_key offset 0) as emails
      where ${matches}
      order by thread_id, received_at desc, key desc
    )
    select * from (select * from newest order by received_at desc, key desc offset 0) as candidate
    where ${after === START} or not exists (
      select from json_array_elements_text(
          (select email_keys from threads where account_id = ${account} and id = candidate.thread_id)
        ) as member,
        lateral (select * from emails where account_id = ${account} and key = member::bigint offset 0) as emails
      where (emails.received_at, emails.key) >= ${place} and ${matches} offset 0
    )
    order by received_at desc, key desc limit ${clauses.number(limit)}`;
  return reader.sql.unsafe<Listed[]>(statement, clauses.parameters, { prepare: false });
}

async function pageFromAll(reader: AccountReader, filter: EmailFilter, after: ThreadPlace, limit: number) {
  const clauses = new FilterSql(reader);
  const statement = `
    select * from (
      select distinct on (thread_id) key, thread_id, received_at from ${await clauses.matches(filter)}
      order by thread_id, received_at desc, key desc
    ) as newest
    where (received_at, key) < (${clauses.number(after.receivedAt)}, ${clauses.number(after.key)})
    order by received_at desc, key desc limit ${clauses.number(limit)}`;
  return reader.sql.unsafe<Listed[]>(statement, clauses.parameters, { prepare: false });
}

async function pageHits(reader: AccountReader, narrowing: Narrowing, after: ThreadPlace, limit: number) {
  const isAfter = ({ receivedAt, key }: ThreadPlace) => (receivedAt - after.receivedAt || key - after.key) < 0;
  const passed = narrowing.hits.arrivals.findLastIndex((receivedAt) => receivedAt >= after.receivedAt) + 1;
  const threads = await matchHits(reader, narrowing, { order: 'desc', collapseThreads: true }, passed + limit);
  const start = threads.findIndex(isAfter);
  return start === -1 ? [] : threads.slice(start, start + limit);
}
