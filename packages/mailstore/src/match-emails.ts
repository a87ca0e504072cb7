/** Any filter in any order. The database orders by arrival; other orders need mail's own rules and are applied here. */
import { baseSubject } from '@postern/mime';
import type { AccountReader } from './account-reader.ts';
import { arrivalOrderOf, conjunctsOf, type EmailListing, type EmailOrder } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import { matchHits, narrowingOf } from './match-hits.ts';
import type { EmailRef } from './model.ts';

type SortValue = string | number;
type Match = [key: number, threadId: number, ...sortValues: SortValue[]];

/** The matching emails in order, threads not collapsed: the first `count` of them, or all if that costs no more. */
export async function matchEmails(reader: AccountReader, listing: EmailListing, count: number): Promise<EmailRef[]> {
  const arrivalOrder = arrivalOrderOf(listing.sort);
  const narrowing = narrowingOf(listing.filter);
  if (narrowing && arrivalOrder) return matchHits(reader, narrowing, arrivalOrder, count);

  const clauses = new FilterSql(reader);
  const sort = arrivalOrder ? [] : listing.sort;
  const direction = arrivalOrderOf(listing.sort.filter(({ by }) => by === 'receivedAt'));

  const columns = ['emails.key', 'emails.thread_id'];
  for (const order of sort) columns.push(await sortColumn(clauses, order));
  const { tables, date, key } = sourceOf(clauses, listing);
  const statement = `
    select to_json(array(
      select json_build_array(${columns.join(', ')}) from ${tables}
      where emails.account_id = ${clauses.account} and ${await clauses.condition(listing.filter)}
      order by ${date} ${direction}, ${key} ${direction}
      limit ${arrivalOrder && Number.isSafeInteger(count) ? clauses.number(count) : 'all'}
    )) as matches`;
  const [row] = await reader.sql.unsafe<{ matches: Match[] }[]>(statement, clauses.parameters, { prepare: false });

  return sortMatches(row?.matches ?? [], sort).map(([key, threadId]) => ({ key, threadId }));
}

/** A filter that is confined to a mailbox walks its index by date, unless it names the emails outright. */
function sourceOf(clauses: FilterSql, { filter }: EmailListing) {
  const conjuncts = conjunctsOf(filter);
  const confinement = conjuncts.find((each) => each.kind === 'inMailbox');
  if (!confinement || conjuncts.some(({ kind }) => kind === 'keys')) {
    return { tables: 'emails', date: 'emails.received_at', key: 'emails.key' };
  }
  // "offset 0" keeps the join in this order, whatever the statistics say.
  const tables = `
    (select * from memberships where mailbox_id = ${clauses.number(confinement.mailboxId)}
       and account_id = ${clauses.account}) as listed,
    lateral (select * from emails where account_id = listed.account_id and key = listed.email_key offset 0) as emails`;
  return { tables, date: 'listed.received_at', key: 'listed.email_key' };
}

async function sortColumn(clauses: FilterSql, order: EmailOrder): Promise<string> {
  switch (order.by) {
    case 'receivedAt':
      return 'floor(emails.received_at / 1000.0)'; // Clients see whole seconds, and expect the next order to break ties.
    case 'size':
      return 'emails.size';
    case 'sentAt':
    case 'subject':
      return `coalesce(emails.summary ->> '${order.by}', '')`;
    case 'from':
    case 'to': {
      const first = `emails.summary -> '${order.by}' -> 0`;
      return `coalesce(nullif(${first} ->> 'name', ''), ${first} ->> 'email', '')`;
    }
    case 'keyword':
      return `(${await clauses.keywordTest(order)})::int`;
  }
}

/** The sort is stable, so ties stay in the order of arrival. */
function sortMatches(matches: Match[], sort: EmailOrder[]): Match[] {
  for (const [index, order] of [...sort.entries()].reverse()) {
    const column = index + 2;
    for (const match of matches) match[column] = comparable(order, match[column] ?? '');
    const sign = order.isAscending ? 1 : -1;
    if ('compare' in order) matches.sort((a, b) => sign * order.compare(String(a[column]), String(b[column])));
    else matches.sort((a, b) => sign * (Number(a[column]) - Number(b[column])));
  }
  return matches;
}

function comparable({ by }: EmailOrder, stored: SortValue): SortValue {
  if (by === 'subject') return baseSubject(String(stored));
  if (by === 'sentAt') return stored === '' ? Number.MIN_SAFE_INTEGER : Date.parse(String(stored));
  return stored;
}
