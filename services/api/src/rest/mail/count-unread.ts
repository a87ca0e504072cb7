/**
 * The counts of the label UNREAD, which no mailbox keeps. Counting afresh reads every unread email, so the result is
 * remembered by thread, and only the threads that have changed since are counted again.
 */
import {
  type AccountReader,
  type AccountState,
  type Counts,
  type EmailFilter,
  historySince,
  queryEmails,
  stateOf,
} from '@postern/mailstore';
import { LRUCache } from 'lru-cache';

interface Tally {
  total: number;
  byThread: Map<number, number>;
}

interface KeptTally extends Tally {
  /** Only threads that have changed since this Email state can be wrong. */
  state: string;
}

/** Of all accounts together; about 10 MB. */
const KEPT_THREADS = 250_000;
const MAX_RECOUNTED_THREADS = 1000;

const tallies = new LRUCache<string, KeptTally>({
  max: 10_000,
  maxSize: KEPT_THREADS,
  sizeCalculation: ({ byThread }) => Math.min(byThread.size + 1, KEPT_THREADS),
});

/** `state` must have been read before this call. */
export async function countUnread(reader: AccountReader, state: AccountState, filter: EmailFilter): Promise<Counts> {
  const key = `${reader.accountId} ${JSON.stringify(filter)}`;
  const known = tallies.get(key);
  // Taken out, so that no other request changes it meanwhile.
  tallies.delete(key);
  const tally = (known && (await recountChanged(reader, known, filter))) ?? (await countAll(reader, filter));
  tallies.set(key, { ...tally, state: stateOf(state, 'Email') });

  const { total, byThread } = tally;
  return { totalEmails: total, unreadEmails: total, totalThreads: byThread.size, unreadThreads: byThread.size };
}

function countAll(reader: AccountReader, filter: EmailFilter): Promise<Tally> {
  return addMatches(reader, { total: 0, byThread: new Map() }, filter);
}

/** Undefined if too much has changed. */
async function recountChanged(
  reader: AccountReader,
  tally: KeptTally,
  filter: EmailFilter,
): Promise<Tally | undefined> {
  const entries = await historySince(reader, 'Email', tally.state);
  const changed = new Set(entries?.flatMap(({ detail }) => detail?.threadId ?? []));
  if (!entries || changed.size > MAX_RECOUNTED_THREADS) return undefined;
  if (changed.size === 0) return tally;

  for (const threadId of changed) {
    tally.total -= tally.byThread.get(threadId) ?? 0;
    tally.byThread.delete(threadId);
  }
  const keys = (await reader.threads([...changed])).flatMap(({ emailKeys }) => emailKeys);
  return addMatches(reader, tally, { kind: 'and', operands: [{ kind: 'keys', keys }, filter] });
}

async function addMatches(reader: AccountReader, tally: Tally, filter: EmailFilter): Promise<Tally> {
  const everything = { sort: [], collapseThreads: false, position: 0, limit: Infinity, needsTotal: false };
  const page = await queryEmails(reader, { filter, ...everything });
  for (const { threadId } of page?.emails ?? []) {
    tally.total++;
    tally.byThread.set(threadId, (tally.byThread.get(threadId) ?? 0) + 1);
  }
  return tally;
}
