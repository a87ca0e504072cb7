/**
 * How a listing has changed, from the history alone (RFC 8620 §5.6). Emails that nothing relevant happened to keep
 * their order among themselves, so it is enough to take the others out and put them in where they are now.
 */
import type { AccountReader } from './account-reader.ts';
import { arrivalOrderOf, conjunctsOf, type EmailFilter, type EmailListing, type KeywordTest } from './email-query.ts';
import type { EmailRef, HistoryEntry } from './model.ts';
import { firstOfEachThread, indexedMailboxOf, queryEmails } from './query-emails.ts';

export interface ListingChanges {
  /** Those that may have been listed, and have left or moved. */
  removed: EmailRef[];
  /** By index. */
  added: { email: EmailRef; index: number }[];
  total: number | undefined;
}

interface Options {
  needsTotal: boolean;
  /** Whether the old list may already have had emails that the entries create. */
  mayHaveCreated: boolean;
}

const EVERY_EMAIL = 2 ** 31;
const FIRST_PAGE = 200;

/** `reader` is a snapshot, and `entries` are its history since the old list. */
export async function queryEmailChanges(
  reader: AccountReader,
  listing: EmailListing,
  entries: HistoryEntry[],
  { needsTotal, mayHaveCreated }: Options,
): Promise<ListingChanges> {
  const { collapseThreads, filter } = listing;
  const { isRelevant, isByThread } = dependenciesOf(listing);
  const touched = new Map(entries.filter(isRelevant).map((entry) => named(emailOf(entry))));
  const neighbours = collapseThreads || isByThread ? await threadMatesOf(reader, [...touched.values()]) : [];
  if (isByThread) for (const email of neighbours) touched.set(...named(email));

  const keys = [...new Set([...touched.values(), ...neighbours].map(({ key }) => key))];
  const among: EmailFilter = { kind: 'and', operands: [filter, { kind: 'keys', keys }] };
  const matches = keys.length > 0 ? await listAll(reader, { ...listing, filter: among }) : [];

  const created = new Set(entries.filter(({ action }) => action === 'created').map((entry) => nameOf(emailOf(entry))));
  const removed = [...touched.values()].filter((email) => mayHaveCreated || !created.has(nameOf(email)));
  // If no touched email stood for a thread, then the first of its others did.
  const standIns = firstOfEachThread(matches.filter((email) => !touched.has(nameOf(email))));
  const listed = collapseThreads ? firstOfEachThread(matches) : matches;
  return { removed: [...removed, ...standIns], ...(await findPlaces(reader, listing, listed, needsTotal)) };
}

/** Whether a listing depends only on what never changes in an email. */
export function isImmutable(listing: EmailListing): boolean {
  const leaves = leavesOf(listing.filter);
  return keywordTestsOf(listing).length === 0 && !leaves.some(({ kind }) => kind.startsWith('inMailbox'));
}

function dependenciesOf(listing: EmailListing) {
  const leaves = leavesOf(listing.filter);
  const tests = keywordTestsOf(listing);
  const isByThread = tests.some(({ scope }) => scope !== 'email');
  const confinement = isByThread ? undefined : conjunctsOf(listing.filter).find((each) => each.kind === 'inMailbox');
  const isTested = (keyword: string) => tests.some((test) => test.keyword === keyword);
  const isNamed = (id: number) =>
    leaves.some((leaf) => leaf.kind === 'inMailboxOtherThan' || (leaf.kind === 'inMailbox' && leaf.mailboxId === id));

  function isRelevant({ action, detail }: HistoryEntry): boolean {
    const { entered = [], left = [], set = [], cleared = [] } = detail ?? {};
    const mailboxIds = [...entered, ...left].map(([id]) => id);
    if (action !== 'updated') return !confinement || mailboxIds.includes(confinement.mailboxId);
    return mailboxIds.some(isNamed) || [...set, ...cleared].some(isTested);
  }
  return { isRelevant, isByThread };
}

function keywordTestsOf({ filter, sort }: EmailListing): KeywordTest[] {
  return [...leavesOf(filter), ...sort].filter((each) => 'keyword' in each);
}

function leavesOf(filter: EmailFilter): EmailFilter[] {
  if (filter.kind === 'not') return leavesOf(filter.operand);
  return 'operands' in filter ? filter.operands.flatMap(leavesOf) : [filter];
}

async function threadMatesOf(reader: AccountReader, emails: EmailRef[]): Promise<EmailRef[]> {
  if (emails.length === 0) return [];
  const threads = await reader.threads([...new Set(emails.map(({ threadId }) => threadId))]);
  return threads.flatMap(({ id, emailKeys }) => emailKeys.map((key) => ({ key, threadId: id })));
}

async function listAll(reader: AccountReader, listing: EmailListing): Promise<EmailRef[]> {
  const query = { ...listing, collapseThreads: false, position: 0, limit: EVERY_EMAIL, needsTotal: false };
  return (await queryEmails(reader, query))?.emails ?? [];
}

/** Reads no further down the list than it must, where a short page is cheaper than a long one. */
async function findPlaces(reader: AccountReader, listing: EmailListing, emails: EmailRef[], needsTotal: boolean) {
  if (emails.length === 0 && !needsTotal) return { added: [], total: undefined };
  const wanted = new Set(emails.map(({ key }) => key));
  const isPaged = indexedMailboxOf(listing) !== undefined || (arrivalOrderOf(listing.sort) && !needsTotal);
  for (let limit = isPaged ? FIRST_PAGE : EVERY_EMAIL; ; limit *= 10) {
    const { emails: page = [], total } =
      (await queryEmails(reader, { ...listing, position: 0, limit, needsTotal })) ?? {};
    const added = page.flatMap((email, index) => (wanted.has(email.key) ? { email, index } : []));
    if (added.length === wanted.size || page.length < limit) return { added, total };
  }
}

function emailOf({ objectId, detail }: HistoryEntry): EmailRef {
  return { key: objectId, threadId: detail?.threadId ?? 0 };
}

function named(email: EmailRef): [string, EmailRef] {
  return [nameOf(email), email];
}

function nameOf({ key, threadId }: EmailRef): string {
  return `${key} ${threadId}`;
}
