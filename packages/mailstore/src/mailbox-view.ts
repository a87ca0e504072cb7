/**
 * One mailbox in memory, in order of UID, shared by all who have it open. It is only a cache: `refresh` follows the
 * history, and reads the mailbox again when the history does not serve.
 */
import type { AccountReader } from './account-reader.ts';
import type { AccountWriter } from './account-writer.ts';
import type { EmailRef } from './model.ts';
import { type EntryRow, type MailboxReading, readMailbox, readMailboxChanges } from './read-mailbox.ts';

/** An email's place in the mailbox. `refresh` changes it in place. */
export interface Entry extends EmailRef {
  readonly uid: number;
  readonly size: number;
  readonly receivedAt: number;
  modseq: number;
  /** Entries with the same keywords share one array. */
  keywords: readonly string[];
  isDeleted: boolean;
  isExpunged: boolean;
}

const LOG_ENTRIES = 1000;
const MAX_KEYWORD_LISTS = 10_000;

export class MailboxView {
  readonly reader: AccountReader;
  readonly mailboxId: number;
  /** Grows in place, but is replaced when entries leave, so whoever holds the old array keeps its numbering. */
  entries: Entry[] = [];
  /** Every keyword that has been seen here. */
  readonly keywords = new Set<string>();
  uidValidity = 0;
  uidNext = 1;
  modseq = 0;
  recentUid = 1;
  /** The view has ended, and all its entries are expunged. */
  isGone = false;
  /** It ended although the mailbox exists, since its UIDs and modseqs have gone back in time. */
  wasRestored = false;

  #epoch: string | undefined;
  #historyId = 0;
  readonly #keywordLists = new Map<string, readonly string[]>();
  /** Every entry whose flags have changed after `#logFloor`. */
  #log: Entry[] = [];
  #logFloor = 0;
  /** When a transaction that the view has followed held the account's lock. */
  #currentAt = -Infinity;
  #latest: { startedAt: number; done: Promise<void> } | undefined;

  constructor(reader: AccountReader, mailboxId: number) {
    this.reader = reader;
    this.mailboxId = mailboxId;
  }

  /** Takes in all that was committed before `moment` (of `performance.now`). Callers share a reading that is new enough. */
  refresh(moment: number): Promise<void> {
    const previous = this.#latest;
    if (this.#currentAt > moment) return Promise.resolve();
    if (previous && previous.startedAt > moment) return previous.done;

    const read = async () => {
      latest.startedAt = performance.now();
      await this.#read().catch((error: unknown) => {
        latest.startedAt = -Infinity;
        throw error;
      });
    };
    const latest = { startedAt: Infinity, done: (previous?.done ?? Promise.resolve()).then(read, read) };
    this.#latest = latest;
    return latest.done;
  }

  /**
   * For a transaction that has changed these entries and nothing else, since the history id `since`. The result, called
   * after the commit, takes the changes in; it reads them only if the view has missed others before them.
   */
  follow(writer: AccountWriter, since: number, entries: Entry[]): () => Promise<void> {
    const lockedAt = performance.now();
    const { epoch, historyId } = writer.state;
    const mailbox = writer.mailboxes.get(this.mailboxId);
    const rows: EntryRow[] = [];
    const leftUids: number[] = [];
    for (const entry of entries) {
      const { uid, key, threadId, size, receivedAt } = entry;
      const email = writer.email(entry);
      const place = email?.memberships.find((each) => each.mailboxId === this.mailboxId && each.uid === uid);
      if (!email || !place) leftUids.push(uid);
      else rows.push([uid, key, threadId, place.modseq, size, receivedAt, place.isDeleted, email.keywords.join(' ')]);
    }
    return async () => {
      if (!mailbox || this.#historyId !== since || this.#epoch !== epoch) return this.refresh(performance.now());
      const { uidValidity, uidNext, modseq } = mailbox;
      this.#apply({ epoch, historyId, uidValidity, uidNext, modseq, recentUid: this.recentUid, rows }, leftUids);
      this.#currentAt = lockedAt;
    };
  }

  /** Entries whose flags have changed since `modseq`, and perhaps some that have arrived or left since. */
  changedSince(modseq: number): Entry[] {
    const candidates = modseq >= this.#logFloor ? new Set(this.#log) : this.entries;
    return [...candidates].filter((entry) => entry.modseq > modseq);
  }

  async #read(): Promise<void> {
    const { reader, mailboxId } = this;
    if (this.isGone) return;
    if (this.#epoch !== undefined) {
      const changes = await reader.followUnless(Boolean, () =>
        readMailboxChanges(reader, mailboxId, this.#historyId, this.entries.length + 5000),
      );
      if (!this.#isSameMailbox(changes)) return this.#end(changes);
      if (changes.isComplete) return this.#apply(changes, changes.leftUids ?? []);
    }
    const whole = await reader.followUnless(Boolean, () => readMailbox(reader, mailboxId));
    if (!this.#isSameMailbox(whole)) return this.#end(whole);
    const present = new Set(this.entries.length > 0 ? whole.rows?.map(([uid]) => uid) : []);
    this.#apply(
      whole,
      this.entries.map(({ uid }) => uid).filter((uid) => !present.has(uid)),
    );
  }

  #isSameMailbox(reading: MailboxReading | undefined): reading is MailboxReading {
    if (!reading) return false;
    return this.#epoch === undefined || (reading.epoch === this.#epoch && reading.uidValidity === this.uidValidity);
  }

  #apply(reading: MailboxReading, leftUids: number[]): void {
    // A reading that was under way has been overtaken by `follow`.
    if (reading.historyId < this.#historyId) return;
    const left = leftUids.flatMap((uid) => this.#find(uid) ?? []);
    for (const entry of left) entry.isExpunged = true;
    if (left.length > 0) this.entries = this.entries.filter((entry) => !entry.isExpunged);

    if (this.#log.length > LOG_ENTRIES) [this.#log, this.#logFloor] = [[], this.modseq];
    for (const row of reading.rows ?? []) this.#put(row);

    this.#epoch = reading.epoch;
    this.#historyId = reading.historyId;
    this.uidValidity = reading.uidValidity;
    this.uidNext = reading.uidNext;
    this.modseq = reading.modseq;
    this.recentUid = Math.max(this.recentUid, reading.recentUid);
  }

  #put([uid, key, threadId, modseq, size, receivedAt, isDeleted, spacedKeywords]: EntryRow): void {
    const keywords = this.#keywordList(spacedKeywords);
    if (uid >= this.uidNext) {
      this.entries.push({ uid, key, threadId, size, receivedAt, modseq, keywords, isDeleted, isExpunged: false });
      return;
    }
    const entry = this.#find(uid);
    if (entry && entry.modseq !== modseq) this.#log.push(Object.assign(entry, { modseq, keywords, isDeleted }));
  }

  #keywordList(spaced: string): readonly string[] {
    const known = this.#keywordLists.get(spaced);
    if (known) return known;
    if (this.#keywordLists.size >= MAX_KEYWORD_LISTS) this.#keywordLists.clear();
    const list = spaced === '' ? [] : spaced.split(' ');
    this.#keywordLists.set(spaced, list);
    for (const keyword of list) this.keywords.add(keyword);
    return list;
  }

  #find(uid: number): Entry | undefined {
    const entry = this.entries[countBelow(this.entries, uid)];
    return entry?.uid === uid ? entry : undefined;
  }

  #end(reading: MailboxReading | undefined): void {
    this.wasRestored = reading !== undefined;
    for (const entry of this.entries) entry.isExpunged = true;
    this.entries = [];
    this.isGone = true;
  }
}

/** How many of the first `count` entries have a lower UID. */
export function countBelow(entries: readonly Entry[], uid: number, count = entries.length): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.uid ?? Infinity) < uid) low = middle + 1;
    else high = middle;
  }
  return low;
}
