/** Threads by their newest matching email. A page starts from a place, so new mail neither repeats nor hides a thread. */
import type { AccountReader } from './account-reader.ts';
import type { EmailFilter } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import { matchHits, type Narrowing, narrowingOf } from './match-hits.ts';
import type { EmailRef } from './model.ts';
import { firstOfEachThread } from './query-emails.ts';

export interface ThreadPlace {
  receivedAt: number;
  key: number;
}

const START: ThreadPlace = { receivedAt: Number.MAX_SAFE_INTEGER, key: 0 };

/** For one mailbox it reads one stretch of an index, however deep the page; any other filter but a search reads every email. */
export async function pageThreads(
  reader: AccountReader,
  filter: EmailFilter,
  after: ThreadPlace = START,
  limit: number,
): Promise<(EmailRef & ThreadPlace)[]> {
  const { sql, accountId } = reader;
  if (filter.kind === 'inMailbox') {
    // The limit is hidden from the planner, which would sort the whole mailbox if it took it to be smaller than a page.
    return sql<(EmailRef & ThreadPlace)[]>`
      select email_key as key, thread_id, received_at from memberships
      where account_id = ${accountId} and mailbox_id = ${filter.mailboxId} and is_newest
        and (received_at, email_key) < (${after.receivedAt}::bigint, ${after.key}::bigint)
      order by received_at desc, email_key desc limit (select ${limit}::bigint)`;
  }

  const narrowing = narrowingOf(filter);
  if (narrowing) return pageHits(reader, narrowing, after, limit);

  const clauses = new FilterSql(reader);
  const statement = `
    select * from (
      select distinct on (thread_id) key, thread_id, received_at from emails
      where account_id = ${clauses.account} and ${await clauses.condition(filter)}
      order by thread_id, received_at desc, key desc
    ) as newest
    where (received_at, key) < (${clauses.number(after.receivedAt)}, ${clauses.number(after.key)})
    order by received_at desc, key desc limit ${clauses.number(limit)}`;
  return sql.unsafe<(EmailRef & ThreadPlace)[]>(statement, clauses.parameters, { prepare: false });
}

async function pageHits(reader: AccountReader, narrowing: Narrowing, after: ThreadPlace, limit: number) {
  const isAfter = ({ receivedAt, key }: ThreadPlace) => (receivedAt - after.receivedAt || key - after.key) < 0;
  const passed = narrowing.hits.arrivals.findLastIndex((receivedAt) => receivedAt >= after.receivedAt) + 1;
  for (let count = passed + limit * 4; ; count *= 4) {
    const matches = await matchHits(reader, narrowing, 'desc', count);
    const page = firstOfEachThread(matches).filter(isAfter);
    if (page.length >= limit || matches.length < count) return page.slice(0, limit);
  }
}
