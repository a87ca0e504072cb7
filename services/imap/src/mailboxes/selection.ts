/**
 * The selected mailbox as one client knows it. Its sequence numbers are places in an array of entries, which is the
 * shared view's own array until entries leave that the client has not yet been told of.
 */
import type { Account } from '@postern/directory';
import { claimRecent, countBelow, type Entry, type MailboxView } from '@postern/mailstore';
import { Bad, No } from '../errors.ts';
import type { Session } from '../session.ts';
import { formatFlags, formatKnownFlags } from '../syntax/flags.ts';
import { formatSet, isInRanges, orderRanges, type Range, type SequenceSet } from '../syntax/sequence-set.ts';

export interface Message {
  number: number;
  entry: Entry;
}

/** What a response calls a message. */
export function idOf({ number, entry }: Message, byUid: boolean): number {
  return byUid ? entry.uid : number;
}

export class Selection {
  readonly view: MailboxView;
  readonly account: Account;
  readonly isReadOnly: boolean;
  /** Every message with a lower UID has a sequence number, or is gone. */
  uidNext: number;
  /** The UIDs that `$` stands for (RFC 5182). */
  saved: Range[] = [];
  /** The last message that was fetched alone, and how many steps led to it. */
  readonly walk = { number: -1, length: 0 };
  /** The client has been told of every change up to this one. */
  modseq: number;
  /** This client deleted the mailbox, and so knows that it is gone. */
  hasDeletedIt = false;

  readonly #session: Session;
  #entries: Entry[];
  #count: number;
  /** As `modseq`, but for flags alone, which are not held back. */
  #flagsModseq: number;
  /** Flags that the client has been told ahead of `#flagsModseq`. */
  #told: Map<Entry, number> | undefined;
  #keywordsTold = -1;
  readonly #recent: Range[] = [];

  constructor(session: Session, view: MailboxView, account: Account, isReadOnly: boolean) {
    this.#session = session;
    this.view = view;
    this.account = account;
    this.isReadOnly = isReadOnly;
    this.uidNext = view.uidNext;
    this.#entries = view.entries;
    this.#count = view.entries.length;
    this.modseq = this.#flagsModseq = view.modseq;
  }

  /** In order; a message's number is its index plus one. */
  get entries(): Entry[] {
    return this.#entries.slice(0, this.#count);
  }

  /** Some messages that the client has numbers for are gone. */
  get hasExpunges(): boolean {
    return this.view.entries !== this.#entries && this.entries.some(({ isExpunged }) => isExpunged);
  }

  at(number: number): Entry | undefined {
    return number <= this.#count ? this.#entries[number - 1] : undefined;
  }

  requireWritable(): void {
    if (this.isReadOnly) throw new No('READ-ONLY', 'The mailbox is open only for reading.');
  }

  /** The messages of a set, in order. UIDs that name none are passed over; such sequence numbers are an error. */
  messages(set: SequenceSet, byUid: boolean): Message[] {
    const messages: Message[] = [];
    for (const [from, to] of this.numbersOf(set, byUid)) {
      if (to > this.#count) throw new Bad('There is no message with that number.');
      for (let number = from; number <= to; number++) {
        const entry = this.at(number);
        if (entry) messages.push({ number, entry });
      }
    }
    return messages;
  }

  /** A set as ordered ranges of sequence numbers. */
  numbersOf(set: SequenceSet, byUid: boolean): Range[] {
    if (set !== 'saved' && !byUid) return orderRanges(set, this.#count);
    const uids = set === 'saved' ? this.saved : orderRanges(set, this.at(this.#count)?.uid ?? 0);
    return uids.map(([from, to]): Range => [this.#below(from) + 1, this.#below(to + 1)]).filter(([a, b]) => a <= b);
  }

  isRecent({ uid }: Entry): boolean {
    return !this.#session.isRev2 && isInRanges(this.#recent, uid);
  }

  /** Whether the client knows the entry's flags as they were at `modseq`. */
  knows(entry: Entry, modseq: number): boolean {
    return modseq <= this.#flagsModseq || this.#told?.get(entry) === modseq;
  }

  markTold(entry: Entry): void {
    if (entry.modseq > this.#flagsModseq) (this.#told ??= new Map()).set(entry, entry.modseq);
  }

  /** The FLAGS item of a FETCH response that is about to be written. */
  flagsOf(entry: Entry): string {
    this.announceKeywords();
    this.markTold(entry);
    return `FLAGS ${formatFlags(entry, this.isRecent(entry))}`;
  }

  announceFlags({ number, entry }: Message): void {
    const modseq = this.#session.enabled.has('CONDSTORE') ? ` MODSEQ (${entry.modseq})` : '';
    this.#session.untagged(`${number} FETCH (UID ${entry.uid} ${this.flagsOf(entry)}${modseq})`);
  }

  announceKeywords(): void {
    const { keywords } = this.view;
    if (keywords.size === this.#keywordsTold) return;
    this.#keywordsTold = keywords.size;
    const flags = formatKnownFlags(keywords);
    this.#session.untagged(`FLAGS (${flags})`);
    this.#session.untagged(`OK [PERMANENTFLAGS (${this.isReadOnly ? '' : `${flags} \\*`})] These flags are kept.`);
  }

  announceModseq(): void {
    this.#session.untagged(`OK [HIGHESTMODSEQ ${this.modseq}] The newest change.`);
  }

  announceCount(): void {
    this.#session.untagged(`${this.#count} EXISTS`);
    this.#announceRecent();
  }

  /** Takes as recent what no session has. A reader only looks (RFC 3501 §6.3.2). */
  async takeRecent(): Promise<void> {
    const { view } = this;
    const range = this.isReadOnly ? { from: view.recentUid, to: view.uidNext } : await claimRecent(view);
    if (!range || range.from >= range.to) return;
    const last = this.#recent.at(-1);
    if (last && range.from <= last[1] + 1) last[1] = range.to - 1;
    else this.#recent.push([range.from, range.to - 1]);
  }

  refresh(moment = this.#session.horizon): Promise<void> {
    return this.view.refresh(moment);
  }

  /** Tells the client what has changed. */
  async catchUp({ holdsExpunges = false, moment = this.#session.horizon } = {}): Promise<void> {
    const { view } = this;
    await this.refresh(moment);
    if (view.wasRestored) return this.#session.endSoon('The mailbox was restored. Select it again.');
    // RFC 2180 §3.3. A client that stayed would take a new mailbox of that name for an empty one.
    if (view.isGone && !this.hasDeletedIt) return this.#session.endSoon('The mailbox was deleted.');
    this.announceKeywords();
    if (view.modseq === this.modseq && view.entries === this.#entries) return;
    // What arrives while the claim is made would be shown without \Recent, and then be recent later.
    do await this.takeRecent();
    while (!this.isReadOnly && view.recentUid < view.uidNext);

    const lastUid = this.at(this.#count)?.uid ?? 0;
    const { hasExpunges } = this;
    const isHolding = hasExpunges && holdsExpunges;
    const gone = hasExpunges && !isHolding ? this.#announceExpunges() : [];

    const known = this.#count;
    const arrivals = () => view.entries.slice(countBelow(view.entries, lastUid + 1));
    this.#entries = isHolding ? this.entries.concat(arrivals()) : view.entries;
    this.#count = this.#entries.length;
    this.uidNext = view.uidNext;
    if (this.#count > known) this.announceCount();
    else if (gone.some(({ entry }) => this.isRecent(entry))) this.#announceRecent();
    this.#announceChangedFlags(lastUid);

    // RFC 7162 §3.2: the client must not take a modseq that it has seen for proof that it knows every expunge.
    if (!isHolding) this.modseq = view.modseq;
    else if (this.#session.enabled.has('CONDSTORE')) this.announceModseq();
  }

  /** RFC 3501 §7.3.2. */
  #announceRecent(): void {
    if (this.#session.isRev2) return;
    const recent = this.#recent.reduce((sum, [from, to]) => sum + this.#below(to + 1) - this.#below(from), 0);
    this.#session.untagged(`${recent} RECENT`);
  }

  #announceExpunges(): Message[] {
    const gone = this.entries.flatMap((entry, index) => (entry.isExpunged ? { number: index + 1, entry } : []));
    this.#count -= gone.length;
    if (this.#session.enabled.has('QRESYNC')) {
      this.#session.untagged(`VANISHED ${formatSet(gone.map(({ entry }) => entry.uid))}`);
    } else {
      for (const { number } of gone.toReversed()) this.#session.untagged(`${number} EXPUNGE`);
    }
    return gone;
  }

  #announceChangedFlags(lastUid: number): void {
    for (const entry of this.view.changedSince(this.#flagsModseq)) {
      if (entry.isExpunged || entry.uid > lastUid || this.knows(entry, entry.modseq)) continue;
      this.announceFlags({ number: this.#below(entry.uid) + 1, entry });
    }
    this.#flagsModseq = this.view.modseq;
    this.#told = undefined;
  }

  #below(uid: number): number {
    return countBelow(this.#entries, uid, this.#count);
  }
}
