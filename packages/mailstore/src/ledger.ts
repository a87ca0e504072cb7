/**
 * One locked account in memory, for the length of a transaction. Operations load what they need into it and change it;
 * `saveLedgers` writes the difference. Every change to an email passes through `putEmail`, which is why the rows, the
 * counts and the history cannot disagree.
 */
import type { StagedBlob } from '@postern/blobs';
import type { Summary } from '@postern/mime';
import {
  type AccountState,
  type Action,
  COUNT_NAMES,
  type Counts,
  type EmailDetail,
  type EmailRef,
  type HistoryEntry,
  isUnread,
  type Mailbox,
} from './model.ts';
import { countThread, type Member, withMember } from './thread-members.ts';

export interface Membership {
  mailboxId: number;
  uid: number;
  isDeleted: boolean;
  enteredAt: number;
  modseq: number;
}

/** The part of an email that writers need. Never changed in place. */
export interface EmailState extends EmailRef {
  receivedAt: number;
  size: number;
  blob: string;
  keywords: string[];
  memberships: Membership[];
}

/** A value as the database has it and as it is now; null where it does not exist. */
export interface Tracked<T> {
  stored: T | null;
  current: T | null;
}

export interface LockedAccount extends AccountState {
  accountId: number;
  lastId: number;
  lastUidValidity: number;
  isFenced: boolean;
}

const NO_COUNTS: Counts = { totalEmails: 0, unreadEmails: 0, totalThreads: 0, unreadThreads: 0 };

export class Ledger {
  readonly account: LockedAccount;
  readonly now = Date.now();
  /** All of them. */
  readonly mailboxes: Map<number, Mailbox>;
  readonly changedMailboxIds = new Set<number>();
  readonly emails = new Map<number, Tracked<EmailState>>();
  /** Columns that are written once, for emails that are new. */
  readonly newEmails = new Map<number, { prefix: string; summary: Summary }>();
  readonly threads = new Map<number, Tracked<Member[]>>();
  /** The thread of each link that was looked up. */
  readonly links = new Map<number, Tracked<number>>();
  /** From each thread that was merged away to the one that took its emails. */
  readonly merges = new Map<number, number>();
  readonly history: HistoryEntry[] = [];
  readonly takenBlobs: StagedBlob[] = [];
  readonly droppedBlobs: string[] = [];
  /** Set when counts cannot be kept by difference, as when the Trash changes. */
  needsRecount = false;

  constructor(account: LockedAccount, mailboxes: Mailbox[]) {
    this.account = account;
    this.mailboxes = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  }

  nextId(): number {
    return ++this.account.lastId;
  }

  withRole(role: string): Mailbox | undefined {
    return this.mailboxes.values().find((mailbox) => mailbox.role === role);
  }

  membersOf(threadId: number): Member[] {
    return this.threads.get(threadId)?.current ?? [];
  }

  /** The thread that now holds the emails of `threadId`. */
  survivorOf(threadId: number): number {
    const next = this.merges.get(threadId);
    return next === undefined ? threadId : this.survivorOf(next);
  }

  /** A place in a mailbox under its next UID. It counts once it is passed to `putEmail`. */
  enter(mailboxId: number): Membership {
    const uid = this.#touch(mailboxId).uidNext++;
    return { mailboxId, uid, isDeleted: false, enteredAt: this.now, modseq: 0 };
  }

  record(type: string, objectId: number, action: Action, detail: EmailDetail | null = null): void {
    const id = ++this.account.historyId;
    this.history.push({ id, at: this.now, type, objectId, action, detail });
    this.markChanged(type);
  }

  markChanged(type: string): void {
    this.account.states[type] = this.account.historyId;
  }

  /** Creates (no `before`), changes or destroys (no `after`) an email, within one thread, which must be loaded. */
  putEmail(before: EmailState | null, after: EmailState | null, mergedWith?: number): void {
    const email = after ?? before;
    if (!email) return;
    const { key, threadId } = email;
    const detail = detailOf(threadId, before, after);
    if (mergedWith !== undefined) detail.mergedWith = mergedWith;
    this.record('Email', key, actionOf(before !== null, after !== null), detail);

    if (!before || !after || !isSameMember(before, after)) this.#putMember(key, after && memberOf(after), detail);

    const modseq = this.account.historyId;
    const keywordsChanged = detail.set !== undefined || detail.cleared !== undefined;
    const isUntouched = (place: Membership, other: EmailState | null) =>
      !keywordsChanged && other?.memberships.includes(place);
    if (before) for (const place of before.memberships) if (!isUntouched(place, after)) this.#weigh(place, before, -1);
    if (after) for (const place of after.memberships) if (!isUntouched(place, before)) this.#weigh(place, after, 1);
    const stamp = (place: Membership) => (isUntouched(place, before) ? place : { ...place, modseq });
    track(this.emails, key, after && { ...after, memberships: after.memberships.map(stamp) });
    this.account.usedBytes += (after?.size ?? 0) - (before?.size ?? 0);
    if (!before || !after) this.markChanged('Quota');
  }

  /** Notes in `detail` what that did to the thread and the counts. */
  #putMember(key: number, member: Member | null, detail: EmailDetail): void {
    const oldMembers = this.membersOf(detail.threadId);
    const members = withMember(oldMembers, key, member);
    track(this.threads, detail.threadId, members.length > 0 ? members : null);
    if (members.length !== oldMembers.length) {
      detail.thread = actionOf(oldMembers.length > 0, members.length > 0);
      this.markChanged('Thread');
    }

    const counted = this.#recount(oldMembers, members);
    if (counted.length > 0) {
      detail.counted = counted;
      this.markChanged('Mailbox');
    }
  }

  /** Applies the difference between two versions of a thread, and returns the mailboxes whose counts moved. */
  #recount(oldMembers: Member[], members: Member[]): number[] {
    const trashId = this.withRole('trash')?.id;
    const before = countThread(oldMembers, trashId);
    const after = countThread(members, trashId);
    const moved: number[] = [];
    for (const id of before.keys()) if (this.#addDifference(id, before.get(id), after.get(id))) moved.push(id);
    for (const id of after.keys())
      if (!before.has(id) && this.#addDifference(id, NO_COUNTS, after.get(id))) moved.push(id);
    return moved;
  }

  /** Tells whether there was any. */
  #addDifference(mailboxId: number, before = NO_COUNTS, after = NO_COUNTS): boolean {
    if (COUNT_NAMES.every((name) => before[name] === after[name])) return false;
    const mailbox = this.#touch(mailboxId);
    for (const name of COUNT_NAMES) mailbox[name] += after[name] - before[name];
    return true;
  }

  #weigh({ mailboxId }: Membership, { size, keywords }: EmailState, sign: 1 | -1): void {
    const mailbox = this.#touch(mailboxId);
    mailbox.totalBytes += sign * size;
    if (!keywords.includes('$seen')) mailbox.unseenEmails += sign;
    mailbox.modseq = this.account.historyId;
  }

  #touch(mailboxId: number): Mailbox {
    const mailbox = this.mailboxes.get(mailboxId);
    if (!mailbox) throw new Error(`Account ${this.account.accountId} has mail in the missing mailbox ${mailboxId}.`);
    this.changedMailboxIds.add(mailboxId);
    return mailbox;
  }
}

export function track<T>(values: Map<number, Tracked<T>>, id: number, current: T | null): void {
  values.set(id, { stored: values.get(id)?.stored ?? null, current });
}

function actionOf(existed: boolean, exists: boolean): Action {
  if (!existed) return 'created';
  return exists ? 'updated' : 'destroyed';
}

export function mailboxIdsOf({ memberships }: EmailState): number[] {
  return memberships.map(({ mailboxId }) => mailboxId);
}

function memberOf(email: EmailState): Member {
  const { key, receivedAt, keywords } = email;
  return { key, receivedAt, isUnread: isUnread(keywords), mailboxIds: mailboxIdsOf(email) };
}

/** A thread knows only where its emails are and which are unread, so most flags are nothing to it. */
function isSameMember(before: EmailState, after: EmailState): boolean {
  return (
    isUnread(before.keywords) === isUnread(after.keywords) &&
    before.memberships.length === after.memberships.length &&
    before.memberships.every(({ mailboxId }, index) => mailboxId === after.memberships[index]?.mailboxId)
  );
}

function detailOf(threadId: number, before: EmailState | null, after: EmailState | null): EmailDetail {
  const detail: EmailDetail = { threadId };
  const entered = placesOnlyIn(after, before);
  const left = placesOnlyIn(before, after);
  const set = keywordsOnlyIn(after, before);
  const cleared = keywordsOnlyIn(before, after);
  if (entered.length > 0) detail.entered = entered;
  if (left.length > 0) detail.left = left;
  if (set.length > 0) detail.set = set;
  if (cleared.length > 0) detail.cleared = cleared;
  if (before && after && isUnread(before.keywords) !== isUnread(after.keywords)) {
    detail.isUnread = isUnread(after.keywords);
  }
  return detail;
}

export function placeIn({ memberships }: EmailState, mailboxId: number): Membership | undefined {
  return memberships.find((place) => place.mailboxId === mailboxId);
}

export function findPlace(email: EmailState | null, { mailboxId, uid }: Membership): Membership | undefined {
  return email?.memberships.find((place) => place.mailboxId === mailboxId && place.uid === uid);
}

function placesOnlyIn(email: EmailState | null, other: EmailState | null): [number, number][] {
  return (email?.memberships ?? [])
    .filter((place) => !findPlace(other, place))
    .map(({ mailboxId, uid }) => [mailboxId, uid]);
}

function keywordsOnlyIn(email: EmailState | null, other: EmailState | null): string[] {
  return (email?.keywords ?? []).filter((keyword) => !other?.keywords.includes(keyword));
}
