import type { BlobPlace } from '@postern/blobs';
import type { Summary } from '@postern/mime';
import { PosternError } from '@postern/platform';

export const LIMITS = {
  mailboxes: 10_000,
  mailboxDepth: 50,
  mailboxNameBytes: 490,
  mailboxesPerEmail: 1000,
  keywordsPerEmail: 100,
  emailsPerThread: 500,
};

/** Enough to reach an account's rows. A directory `Account` is one. */
export interface AccountRef {
  id: number;
  /** Corrected in place when the account is found to have moved. */
  shard: number;
}

export interface AccountState {
  epoch: string;
  historyId: number;
  historyFloor: number;
  usedBytes: number;
  /** By type name. `EmailDelivery` moves only when an email is added. */
  states: Record<string, number>;
}

export interface MailboxDetails {
  name: string;
  parentId: number | null;
  role: string | null;
  sortOrder: number;
  isSubscribed: boolean;
  color: string | null;
}

export const COUNT_NAMES = ['totalEmails', 'unreadEmails', 'totalThreads', 'unreadThreads'] as const;
export type Counts = Record<(typeof COUNT_NAMES)[number], number>;

export interface Mailbox extends MailboxDetails, Counts {
  id: number;
  totalBytes: number;
  /** Unlike `unreadEmails`, it includes drafts. */
  unseenEmails: number;
  uidValidity: number;
  uidNext: number;
  /** The history id of the newest change to any of its emails. */
  modseq: number;
}

/** What a client's Email id stands for. After a merge of threads, the old pair names nothing. */
export interface EmailRef {
  key: number;
  threadId: number;
}

export interface Email extends EmailRef {
  receivedAt: number;
  size: number;
  /** SHA-256 in hex. Never shown to clients. */
  blob: string;
  prefix: string;
  mailboxIds: number[];
  /** In lower case. */
  keywords: string[];
  summary: Summary;
  /** Where the blob was when the row was read, if that was asked for. */
  place?: BlobPlace;
}

export interface Thread {
  id: number;
  /** Oldest first. */
  emailKeys: number[];
}

export type Action = 'created' | 'updated' | 'destroyed';

export interface HistoryEntry {
  id: number;
  at: number;
  /** `Email`, `Mailbox`, or the type of another package's object. Threads and counts change through their emails. */
  type: string;
  action: Action;
  /** For an Email, its key. */
  objectId: number;
  /** Set for an Email. */
  detail: EmailDetail | null;
}

/** What an Email's entry did. Empty lists are left out. */
export interface EmailDetail {
  threadId: number;
  /** What it did to the thread, if the thread's list of emails changed. */
  thread?: Action;
  entered?: [mailboxId: number, uid: number][];
  left?: [mailboxId: number, uid: number][];
  /** Keywords. */
  set?: string[];
  cleared?: string[];
  /** On an update that changed it: what `isUnread` now says. */
  isUnread?: boolean;
  /** Mailboxes whose counts changed. */
  counted?: number[];
  /** On both halves of a move between merging threads: the thread on the other side. */
  mergedWith?: number;
}

export type RefusalCode =
  | 'notFound'
  | 'invalidProperties'
  | 'alreadyExists'
  | 'forbidden'
  | 'overQuota'
  | 'mailboxHasChild'
  | 'mailboxHasEmail'
  | 'tooManyKeywords'
  | 'tooManyMailboxes';

/** A write that breaks a rule. It is thrown before anything changes, so the transaction may go on without it. */
export class Refusal extends PosternError {
  declare readonly code: RefusalCode;
  readonly property: string | undefined;

  constructor(code: RefusalCode, message: string, property?: string) {
    super(code, message);
    this.property = property;
  }
}

/** RFC 8621 §2: neither seen nor a draft. */
export function isUnread(keywords: readonly string[]): boolean {
  return !keywords.includes('$seen') && !keywords.includes('$draft');
}
