/** Narrows emails that come already in order, as a search's hits do, looking up as few of them as it can. */
import type { AccountReader } from './account-reader.ts';
import { conjunctsOf, type EmailFilter, type Hits } from './email-query.ts';
import { subsetHolding } from './email-subsets.ts';
import { FilterSql } from './filter-sql.ts';
import { HitList } from './hit-list.ts';
import type { Mailbox } from './model.ts';

/** Looking up an email costs about as much as reading this many entries of a mailbox's index. */
const LOOKUP_COST = 6;
/** Or as passing over this many keys in order, of which about half are emails'. */
const PASS_COST = 6;
const FIRST_WINDOW = 200;
/** From this many emails on, it pays to see whether the mailboxes' sizes offer a short cut. */
const MANY_KEYS = 500;
/** From this many on, an indexed subset is read in their place. It is mostly small, and far cheaper for each email. */
const SUBSET_KEYS = 10_000;

type Test = (key: number) => boolean;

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
  { order, collapseThreads }: { order: 'asc' | 'desc'; collapseThreads: boolean },
  count: number,
): Promise<HitList> {
  const keys = order === 'desc' ? hits.keys : hits.keys.toReversed();
  const indexes: number[] = [];
  const seenThreads = new Set<number>();
  for (let at = 0; at < keys.length && indexes.length < count;) {
    const window = keys.subarray(at, at + Math.max(FIRST_WINDOW, 2 * count, 4 * at));
    const passes = await testOf(reader, window, conditions);
    for (const end = at + window.length; at < end && indexes.length < count; at++) {
      if (!passes(keys[at] ?? 0)) continue;
      const index = order === 'desc' ? at : keys.length - 1 - at;
      const seen = seenThreads.size;
      if (!collapseThreads || seenThreads.add(hits.threadIds[index] ?? 0).size > seen) indexes.push(index);
    }
  }
  return new HitList(hits, indexes);
}

/** It holds for these keys only. */
async function testOf(reader: AccountReader, keys: Float64Array, conditions: EmailFilter[]): Promise<Test> {
  const mailboxes = conditions.length > 0 && keys.length >= MANY_KEYS ? await reader.mailboxes() : undefined;
  const tests: Test[] = [];
  const toLookUp: EmailFilter[] = [];
  for (const condition of conditions) {
    const test = mailboxes && (await testByMailbox(reader, keys, condition, mailboxes));
    if (test) tests.push(test);
    else toLookUp.push(condition);
  }
  const passesAll: Test = (key) => tests.every((test) => test(key));
  if (toLookUp.length > 0)
    tests.push(await lookUp(reader, keys.filter(passesAll), { kind: 'and', operands: toLookUp }));
  return passesAll;
}

/** Undefined if the condition is not about mailboxes, or if looking up every email is cheaper. */
async function testByMailbox(
  reader: AccountReader,
  keys: Float64Array,
  condition: EmailFilter,
  mailboxes: Mailbox[],
): Promise<Test | undefined> {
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
    return (key) => members.has(key);
  }

  // Every email is in some mailbox, so only one that is in another mailbox can fail.
  const doubtful = await membersOf(reader, outside);
  if (doubtful.size === 0) return () => true;
  const isAlsoInside = await lookUp(
    reader,
    keys.filter((key) => doubtful.has(key)),
    condition,
  );
  return (key) => !doubtful.has(key) || isAlsoInside(key);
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

async function lookUp(reader: AccountReader, keys: Float64Array, condition: EmailFilter): Promise<Test> {
  if (keys.length === 0) return () => false;
  const clauses = new FilterSql(reader);
  const isBySubset = keys.length >= SUBSET_KEYS && subsetHolding(condition) !== undefined;
  const source = await (isBySubset ? clauses.matches(condition) : matchesAmong(clauses, keys, condition));
  const { passing } = await clauses.row<{ passing: number[] }>(
    `select to_json(array(select key from ${source})) as passing`,
  );
  const members = new Set(passing);
  return (key) => members.has(key);
}

async function matchesAmong(clauses: FilterSql, keys: Float64Array, condition: EmailFilter): Promise<string> {
  const low = keys.reduce((a, b) => Math.min(a, b));
  const high = keys.reduce((a, b) => Math.max(a, b));
  const among =
    high - low < keys.length * PASS_COST
      ? `key between ${clauses.number(low)} and ${clauses.number(high)}`
      : `key = any(${clauses.hiddenNumbers(keys)})`;
  return `emails where account_id = ${clauses.account} and ${among} and ${await clauses.condition(condition)}`;
}
