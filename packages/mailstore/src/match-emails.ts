/** Any filter in any order, reading as few emails as will do. */
import type { AccountReader } from './account-reader.ts';
import { arrivalOrderOf, conjunctsOf, type EmailFilter, type EmailListing } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import type { EmailRef } from './model.ts';
import { orderRows, sortColumn, type SortValue } from './sort-matches.ts';

/** Past this many emails, one reading of the account's is as quick as taking them by date. */
const MAX_BY_DATE = 20_000;
/** How many emails, for each one wanted, are tried by date before all are read. */
const WINDOW = 10;

/** The start of a list. */
export interface Matches<List = EmailRef[]> {
  emails: List;
  /** True if it is known to be all of the list. */
  isWhole: boolean;
}

/** The matching emails in order, threads not collapsed: the first `count` of them, or more if that costs little. */
export async function matchEmails(reader: AccountReader, listing: EmailListing, count: number): Promise<Matches> {
  const arrivalOrder = arrivalOrderOf(listing.sort);
  if (!arrivalOrder) return matchAll(reader, listing, Infinity);

  const namesEmails = conjunctsOf(listing.filter).some(({ kind }) => kind === 'keys');
  const isShort = count <= MAX_BY_DATE && !namesEmails;
  const first = isShort ? await matchFirst(reader, listing.filter, arrivalOrder, count) : undefined;
  if (first) return { emails: first, isWhole: first.length < count };
  // Every email has to be read now. Taking more than was asked for spares reading them again, to go on or to count.
  return matchAll(reader, listing, Math.max(count, MAX_BY_DATE));
}

/** From the start of each mailbox's index. Undefined if too few of the emails there match. */
async function matchFirst(reader: AccountReader, filter: EmailFilter, order: 'asc' | 'desc', count: number) {
  const clauses = new FilterSql(reader);
  const conjuncts = conjunctsOf(filter);
  const place = conjuncts.find(isPlace('inMailbox')) ?? conjuncts.find(isPlace('inMailboxOtherThan'));
  const others = conjuncts.filter((each) => each !== place);
  const size = others.length === 0 ? count : Math.min(count * WINDOW, MAX_BY_DATE);
  const byDate = `order by received_at ${order}, email_key ${order}`;
  const meetsOthers =
    others.length === 0
      ? 'true'
      : `exists (
          select from emails where account_id = ${clauses.account} and key = email_key
            and ${await clauses.condition({ kind: 'and', operands: others })} offset 0)`;
  // The limit is hidden from the planner, which would sort a whole mailbox if it took it to be smaller than a page.
  // With "offset 0", emails are looked up in order, and no further than needed.
  const statement = `
    with tried as (
      select distinct received_at, email_key, thread_id from mailboxes, lateral (
        select * from memberships_by_date where account_id = mailboxes.account_id and mailbox_id = mailboxes.id
        ${byDate} limit (select ${clauses.number(size)})
      ) as first
      where mailboxes.account_id = ${clauses.account} and ${place ? clauses.mailboxTest(place) : 'true'}
      ${byDate} limit ${clauses.number(size)}
    )
    select (select count(*) from tried) as tried, to_json(array(
      select array[email_key, thread_id] from (select * from tried ${byDate} offset 0) as in_order
      where ${meetsOthers} ${byDate} limit ${clauses.number(count)}
    )) as matches`;
  const { tried, matches } = await clauses.row<{ tried: number; matches: [number, number][] }>(statement);
  if (tried === size && matches.length < count) return undefined;
  return matches.map(([key, threadId]) => ({ key, threadId }));
}

function isPlace<Kind extends 'inMailbox' | 'inMailboxOtherThan'>(kind: Kind) {
  return (filter: EmailFilter): filter is Extract<EmailFilter, { kind: Kind }> => filter.kind === kind;
}

/** The database orders by arrival; other orders need mail's own rules, and are applied here. */
async function matchAll(reader: AccountReader, listing: EmailListing, count: number): Promise<Matches> {
  const clauses = new FilterSql(reader);
  const sort = arrivalOrderOf(listing.sort) ? [] : listing.sort;
  const direction = arrivalOrderOf(listing.sort.filter(({ by }) => by === 'receivedAt'));

  const values = ['emails.key', 'emails.thread_id'];
  for (const order of sort) values.push(await sortColumn(clauses, order));
  const statement = `
    select json_build_array(${values.map((_, index) => `coalesce(to_json(array_agg(v${index})), '[]')`).join()}) as columns
    from (
      select ${values.map((value, index) => `${value} as v${index}`).join()} from ${await clauses.matches(listing.filter)}
      order by emails.received_at ${direction}, emails.key ${direction}
      limit ${Number.isSafeInteger(count) ? clauses.number(count) : 'all'}
    ) as matches`;
  const { columns } = await clauses.row<{ columns: [number[], number[], ...SortValue[][]] }>(statement);

  const [keys, threadIds, ...sortColumns] = columns;
  const refAt = (row: number) => ({ key: keys[row] ?? 0, threadId: threadIds[row] ?? 0 });
  return { emails: orderRows(keys.length, sort, sortColumns).map(refAt), isWhole: keys.length < count };
}
