/** Narrows emails that come already in order, as a search's hits do, looking up as few of them as it can. */
import type { AccountReader } from './account-reader.ts';
import { conjunctsOf, type EmailFilter, type Hits } from './email-query.ts';
import { FilterSql } from './filter-sql.ts';
import type { EmailRef, Mailbox } from './model.ts';

/** Looking up an email costs about as much as reading this many entries of a mailbox's index. */
const LOOKUP_COST = 6;
const FIRST_WINDOW = 200;
/** From this many emails on, it pays to see whether the mailboxes' sizes offer a short cut. */
const MANY_KEYS = 500;

export interface Narrowing {
  hits: Hits;
  conditions: EmailFilter[];
}

/** The filter as hits and further conditions on them, if it is of that kind. */
export function narrowingOf(filter: EmailFilter): Narrowing | undefined {
  const conjuncts = conjunctsOf(filter);
  const found = conjuncts.filter((each) => each.kind === 'keys').find(({ hits }) => hits);
  return found?.hits && { hits: found.hits, conditions: conjuncts.filter((each) => each !== found) };
}

/** The first `count` of the hits that meet all the conditions, or all if there are fewer. */
export async function matchHits(
  reader: AccountReader,
  { hits, conditions }: Narrowing,
  order: 'asc' | 'desc',
  count: number,
): Promise<(EmailRef & { receivedAt: number })[]> {
  const inOrder = (list: number[]) => (order === 'desc' ? list : list.toReversed());
  const [keys, threadIds, arrivals] = [inOrder(hits.keys), inOrder(hits.threadIds), inOrder(hits.arrivals)];
  const matches: (EmailRef & { receivedAt: number })[] = [];
  for (let start = 0; start < keys.length && matches.length < count;) {
    const window = keys.slice(start, start + Math.max(FIRST_WINDOW, count, 4 * start));
    const kept = await keepMatching(reader, window, conditions);
    // `kept` is in the window's order, so one pass pairs each key with its thread.
    let at = start;
    for (const key of kept) {
      while (keys[at] !== key) at++;
      matches.push({ key, threadId: threadIds[at] ?? 0, receivedAt: arrivals[at] ?? 0 });
    }
    start += window.length;
  }
  return matches.length > count ? matches.slice(0, count) : matches;
}

async function keepMatching(reader: AccountReader, keys: number[], conditions: EmailFilter[]): Promise<number[]> {
  if (conditions.length === 0) return keys;
  const mailboxes = keys.length >= MANY_KEYS ? await reader.mailboxes() : undefined;
  const toLookUp: EmailFilter[] = [];
  let kept = keys;
  for (const condition of conditions) {
    const narrowed = mailboxes && (await narrowByMailbox(reader, kept, condition, mailboxes));
    if (narrowed) kept = narrowed;
    else toLookUp.push(condition);
  }
  if (toLookUp.length === 0) return kept;
  const passing = await lookUp(reader, kept, { kind: 'and', operands: toLookUp });
  return kept.filter((key) => passing.has(key));
}

/** Undefined if the condition is not about mailboxes, or if looking up every email is cheaper. */
async function narrowByMailbox(
  reader: AccountReader,
  keys: number[],
  condition: EmailFilter,
  mailboxes: Mailbox[],
): Promise<number[] | undefined> {
  if (condition.kind !== 'inMailbox' && condition.kind !== 'inMailboxOtherThan') return undefined;
  const passes = ({ id }: Mailbox) =>
    condition.kind === 'inMailbox' ? id === condition.mailboxId : !condition.mailboxIds.includes(id);
  const inside = mailboxes.filter(passes);
  const outside = mailboxes.filter((mailbox) => !passes(mailbox));

  const insideCost = sizeOf(inside);
  const outsideCost = sizeOf(outside) + Math.min(sizeOf(outside), keys.length) * LOOKUP_COST;
  if (Math.min(insideCost, outsideCost) > keys.length * LOOKUP_COST) return undefined;
  if (insideCost < outsideCost) {
    const members = await membersOf(reader, inside);
    return keys.filter((key) => members.has(key));
  }

  // Every email is in some mailbox, so only one that is in another mailbox can fail.
  const doubtful = await membersOf(reader, outside);
  if (doubtful.size === 0) return keys;
  const passing = await lookUp(
    reader,
    keys.filter((key) => doubtful.has(key)),
    condition,
  );
  return keys.filter((key) => !doubtful.has(key) || passing.has(key));
}

function sizeOf(mailboxes: Mailbox[]): number {
  return mailboxes.reduce((sum, { totalEmails }) => sum + totalEmails, 0);
}

async function membersOf({ sql, accountId }: AccountReader, mailboxes: Mailbox[]): Promise<Set<number>> {
  const ids = mailboxes.filter(({ totalEmails }) => totalEmails > 0).map(({ id }) => id);
  if (ids.length === 0) return new Set();
  const [row] = await sql<{ keys: number[] }[]>`
    select to_json(array(
      select email_key from memberships where account_id = ${accountId} and mailbox_id = any(${ids}::bigint[])
    )) as keys`;
  return new Set(row?.keys);
}

async function lookUp(reader: AccountReader, keys: number[], condition: EmailFilter): Promise<Set<number>> {
  if (keys.length === 0) return new Set();
  const clauses = new FilterSql(reader);
  const statement = `
    select to_json(array(
      select key from emails where account_id = ${clauses.account}
      and ${await clauses.condition({ kind: 'and', operands: [{ kind: 'keys', keys }, condition] })}
    )) as keys`;
  const [row] = await reader.sql.unsafe<{ keys: number[] }[]>(statement, clauses.parameters, { prepare: false });
  return new Set(row?.keys);
}
