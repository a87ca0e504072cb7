/** Tests many emails against conditions, by whichever way reads the fewest rows. */
import type { AccountReader } from './account-reader.ts';
import { conjunctsOf, type EmailFilter } from './email-query.ts';
import { hasSmallSubset } from './email-subsets.ts';
import { FilterSql, inPageOrder } from './filter-sql.ts';
import type { Mailbox } from './model.ts';

/** Looking up an email costs about as much as reading this many entries of a mailbox's index. */
const LOOKUP_COST = 6;
/** Or as passing over this many keys in order, of which about half are emails'. */
const PASS_COST = 6;
/** From this many emails on, it pays to see whether the mailboxes' sizes offer a short cut. */
const MANY_KEYS = 500;
/** From this many on, an indexed subset is read in their place. It is mostly small, and far cheaper for each email. */
const SUBSET_KEYS = 10_000;

type Test = (key: number) => boolean;

/** Which of these emails meet all the conditions. It may say anything of a key that names no email, or is not listed. */
export async function testKeys(reader: AccountReader, keys: Float64Array, conditions: EmailFilter[]): Promise<Test> {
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
  if (keys.length >= SUBSET_KEYS) {
    const mailboxes = await reader.mailboxes();
    const isQuickToList = (filter: EmailFilter) => hasSmallSubset(filter, mailboxes, keys.length * LOOKUP_COST);
    if (isQuickToList(condition)) return testBy(reader, (clauses) => clauses.matches(condition));

    // For a condition such as "is read", it is the emails that fail which have an index.
    const opposites = conjunctsOf(condition).map(oppositeOf);
    if (opposites.every(isQuickToList)) {
      const failures: Test[] = [];
      for (const opposite of opposites) failures.push(await testBy(reader, (clauses) => clauses.matches(opposite)));
      return (key) => !failures.some((fails) => fails(key));
    }
  }
  return testBy(reader, (clauses) => matchesAmong(clauses, keys, condition));
}

function oppositeOf(filter: EmailFilter): EmailFilter {
  return filter.kind === 'not' ? filter.operand : { kind: 'not', operand: filter };
}

/** Passes the emails that are read from a source. */
async function testBy(reader: AccountReader, sourceOf: (clauses: FilterSql) => Promise<string>): Promise<Test> {
  const clauses = new FilterSql(reader);
  const source = await sourceOf(clauses);
  const { passing } = await clauses.row<{ passing: number[] }>(
    `select to_json(array(select key from ${source})) as passing`,
  );
  const members = new Set(passing);
  return (key) => members.has(key);
}

async function matchesAmong(clauses: FilterSql, keys: Float64Array, condition: EmailFilter): Promise<string> {
  const low = keys.reduce((a, b) => Math.min(a, b));
  const high = keys.reduce((a, b) => Math.max(a, b));
  const isOwn = `account_id = ${clauses.account}`;
  const among =
    high - low < keys.length * PASS_COST
      ? inPageOrder(`${isOwn} and key between ${clauses.number(low)} and ${clauses.number(high)}`)
      : `${isOwn} and key = any(${clauses.hiddenNumbers(keys)})`;
  return `emails where ${among} and ${await clauses.condition(condition)}`;
}
