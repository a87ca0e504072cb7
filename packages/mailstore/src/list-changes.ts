import type { AccountReader } from './account-reader.ts';
import { type Cursor, formatState, parseState, stateOf } from './ids.ts';
import type { AccountState, Action, HistoryEntry } from './model.ts';

export interface ChangedObject {
  /** For an Email, its key. */
  id: number;
  /** For an Email, the other half of its id; otherwise 0. */
  threadId: number;
}

export interface Changes extends Record<Action, ChangedObject[]> {
  newState: string;
  hasMoreChanges: boolean;
  /** No mailbox changed in anything but its counts, and no quota but in its usage. */
  isOnlyCounts: boolean;
}

interface Change extends ChangedObject {
  action: Action;
}

/** One call reads no more history than this. */
const MAX_ENTRIES = 20_000;
const PAGE_ENTRIES = 1000;

/** RFC 8620 §5.2: the net changes to one type since a state. Null if they cannot be calculated. */
export async function listChanges(
  reader: AccountReader,
  type: string,
  sinceState: string,
  maxChanges: number,
): Promise<Changes | null> {
  const account = await reader.state();
  const newState = stateOf(account, type);
  const net = new NetChanges();
  if (sinceState === newState) return net.result(newState, false);
  const since = await findCursor(reader, account, type, sinceState);
  if (!since) return null;

  const lastId = account.states[type] ?? 0;
  const stopAt = ({ historyId, offset }: Cursor) => net.result(formatState(account.epoch, historyId, offset), true);
  let { historyId, offset } = since;
  while (historyId < lastId) {
    if (historyId - since.historyId >= MAX_ENTRIES) return stopAt({ historyId, offset });
    const entries = await reader.history(historyId, Math.min(PAGE_ENTRIES, lastId - historyId));
    // History has expired since the state was read.
    if (entries[0]?.id !== historyId + 1) return null;
    for (const entry of entries) {
      for (const change of changesIn(entry, type).slice(offset)) {
        if (!net.has(change) && net.size >= maxChanges) return stopAt({ historyId, offset });
        net.add(change, entry);
        offset++;
      }
      [historyId, offset] = [entry.id, 0];
    }
  }
  return net.result(newState, false);
}

/** All the entries of one type since a state. Null if the state is unknown, or too much has happened since. */
export async function historySince(reader: AccountReader, type: string, state: string): Promise<HistoryEntry[] | null> {
  const account = await reader.state();
  if (state === stateOf(account, type)) return [];
  const since = await findCursor(reader, account, type, state);
  const count = (account.states[type] ?? 0) - (since?.historyId ?? 0);
  if (!since || since.offset > 0 || count > MAX_ENTRIES) return null;
  if (count <= 0) return [];
  const entries = await reader.history(since.historyId, count);
  return entries[0]?.id === since.historyId + 1 ? entries.filter((entry) => entry.type === type) : null;
}

export function typesChangedBy(entry: HistoryEntry): string[] {
  return [entry.type, 'Thread', 'Quota', 'Mailbox'].filter((type) => changesIn(entry, type).length > 0);
}

/** A type that seldom changes has a state from before the kept history. It holds unless one of its own changes is gone. */
async function findCursor(
  reader: AccountReader,
  account: AccountState,
  type: string,
  state: string,
): Promise<Cursor | null> {
  const cursor = parseState({ ...account, historyFloor: 0 }, state);
  if (!cursor || cursor.historyId >= account.historyFloor) return cursor;
  const whole = await reader.sql`
    select from mail_accounts
    where account_id = ${reader.accountId} and coalesce((expired ->> ${type}::text)::bigint, 0) <= ${cursor.historyId}`;
  return whole.length > 0 ? { historyId: account.historyFloor, offset: 0 } : null;
}

function changesIn({ type: entryType, objectId, action, detail }: HistoryEntry, type: string): Change[] {
  if (type === entryType) return [{ id: objectId, threadId: detail?.threadId ?? 0, action }];
  if (type === 'Thread' && detail?.thread) return [{ id: detail.threadId, threadId: 0, action: detail.thread }];
  if (type === 'Quota' && detail && action !== 'updated') return [{ id: 0, threadId: 0, action: 'updated' }];
  if (type === 'Mailbox') return (detail?.counted ?? []).map((id) => ({ id, threadId: 0, action: 'updated' }));
  return [];
}

/** Folds the changes to each object into one. */
class NetChanges {
  readonly #byObject = new Map<string, Change>();
  #isOnlyCounts = true;

  get size(): number {
    return this.#byObject.size;
  }

  has(change: Change): boolean {
    return this.#byObject.has(nameOf(change));
  }

  add(change: Change, entry: HistoryEntry): void {
    if (entry.type !== 'Email') this.#isOnlyCounts = false;
    const name = nameOf(change);
    if (this.#byObject.get(name)?.action !== 'created') this.#byObject.set(name, change);
    else if (change.action === 'destroyed') this.#byObject.delete(name);
  }

  result(newState: string, hasMoreChanges: boolean): Changes {
    const {
      created = [],
      updated = [],
      destroyed = [],
    } = Object.groupBy(this.#byObject.values(), ({ action }) => action);
    return { created, updated, destroyed, newState, hasMoreChanges, isOnlyCounts: this.#isOnlyCounts };
  }
}

function nameOf({ id, threadId }: ChangedObject): string {
  return `${id} ${threadId}`;
}
