/** Any filter in any order. The database orders by arrival; other orders need mail's own rules and are applied here. */
import { baseSubject } from '@postern/mime';
import type { AccountReader } from './account-reader.ts';
import { arrivalOrderOf, conjunctsOf, type EmailListing, type EmailOrder } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import { matchHits, narrowingOf } from './match-hits.ts';
import type { EmailRef } from './model.ts';

/** Past this many emails, one reading of the account's is as quick. */
const MAX_MERGED = 20_000;

type SortValue = string | number;
type Match = [key: number, threadId: number, ...sortValues: SortValue[]];

/** The matching emails in order, threads not collapsed: the first `count` of them, or all if that costs no more. */
export async function matchEmails(reader: AccountReader, listing: EmailListing, count: number): Promise<EmailRef[]> {
  const arrivalOrder = arrivalOrderOf(listing.sort);
  const narrowing = narrowingOf(listing.filter);
  if (narrowing && arrivalOrder) return matchHits(reader, narrowing, arrivalOrder, count);

  const [first, ...others] = conjunctsOf(listing.filter);
  const isAllMail = !first || (first.kind === 'inMailboxOtherThan' && others.length === 0);
  if (isAllMail && arrivalOrder && count <= MAX_MERGED) {
    return mergeMailboxes(reader, first?.kind === 'inMailboxOtherThan' ? first.mailboxIds : [], arrivalOrder, count);
  }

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

/** All mail by date has no index, but its first emails are among the first of each mailbox. */
async function mergeMailboxes(
  { sql, accountId }: AccountReader,
  excludedIds: number[],
  order: 'asc' | 'desc',
  count: number,
): Promise<EmailRef[]> {
  const direction = order === 'asc' ? sql`asc` : sql`desc`;
  // The limit is hidden from the planner, which would sort a whole mailbox if it took it to be smaller than a page.
  return sql<EmailRef[]>`
    select distinct email_key as key, thread_id, received_at from mailboxes, lateral (
      select email_key, thread_id, received_at from memberships
      where account_id = mailboxes.account_id and mailbox_id = mailboxes.id
      order by received_at ${direction}, email_key ${direction} limit (select ${count}::bigint)
    ) as first
    where account_id = ${accountId} and id <> all(${excludedIds}::bigint[])
    order by received_at ${direction}, email_key ${direction} limit ${count}`;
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
    const rankOf = rankerOf(order, matches, column);
    for (const match of matches) match[column] = rankOf(match[column] ?? '');
    const sign = order.isAscending ? 1 : -1;
    matches.sort((a, b) => sign * (Number(a[column]) - Number(b[column])));
  }
  return matches;
}

/** Gives a number for each stored value. Texts repeat, and comparing them is slow, so each is ranked once. */
function rankerOf(order: EmailOrder, matches: Match[], column: number): (stored: SortValue) => number {
  if (order.by === 'sentAt') return (stored) => (stored === '' ? Number.MIN_SAFE_INTEGER : Date.parse(String(stored)));
  if (!('compare' in order)) return Number;

  const texts = [...new Set(matches.map((match) => String(match[column])))]
    .map((stored) => ({ stored, text: order.by === 'subject' ? baseSubject(stored) : stored }))
    .sort((a, b) => order.compare(a.text, b.text));
  const ranks = new Map<SortValue, number>();
  let rank = 0;
  for (const [index, { stored, text }] of texts.entries()) {
    if (order.compare(texts[index - 1]?.text ?? text, text) !== 0) rank++;
    ranks.set(stored, rank);
  }
  return (stored) => ranks.get(stored) ?? 0;
}
