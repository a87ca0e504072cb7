/** A question about an account's emails, in no protocol's words. Keywords are in lower case. */
import type { AccountState, EmailRef } from './model.ts';

export interface KeywordTest {
  /** Whose keywords count: the email's own, or those of some or all of the emails in its thread. */
  scope: 'email' | 'someInThread' | 'allInThread';
  keyword: string;
}

export type EmailFilter =
  /** With no operands, `and` matches every email and `or` matches none. */
  | { kind: 'and' | 'or'; operands: EmailFilter[] }
  | { kind: 'not'; operand: EmailFilter }
  | { kind: 'inMailbox'; mailboxId: number }
  | { kind: 'inMailboxOtherThan'; mailboxIds: number[] }
  | { kind: 'receivedBefore'; time: number }
  | { kind: 'smallerThan'; bytes: number }
  | { kind: 'hasAttachment' }
  | ({ kind: 'keyword' } & KeywordTest)
  /** Emails that were picked elsewhere, such as by a search index. With `hits`, the same emails need no sorting. */
  | { kind: 'keys'; keys: number[] | Float64Array; hits?: Hits };

/** Emails that exist, newest first, as parallel lists. */
export interface Hits {
  keys: Float64Array<ArrayBuffer>;
  threadIds: Float64Array<ArrayBuffer>;
  arrivals: Float64Array<ArrayBuffer>;
}

export type EmailOrder = { isAscending: boolean } & (
  | { by: 'receivedAt' | 'sentAt' | 'size' }
  | { by: 'from' | 'to' | 'subject'; compare: (a: string, b: string) => number }
  | ({ by: 'keyword' } & KeywordTest)
);

/** What is listed. Emails that `sort` does not tell apart come newest first. */
export interface EmailListing {
  filter: EmailFilter;
  sort: EmailOrder[];
  /** Keeps only the first email of each thread. */
  collapseThreads: boolean;
}

export interface EmailQuery extends EmailListing {
  /** The index of the page's first email; if negative, from the end. With an anchor, relative to the anchor. */
  position: number;
  anchor?: EmailRef | undefined;
  limit: number;
  needsTotal: boolean;
}

export interface EmailPage {
  emails: EmailRef[];
  position: number;
  /** Present at least when it was asked for. */
  total: number | undefined;
  /** The state at which the page was read, if one statement read it. */
  state?: AccountState;
}

/** The conditions that must all hold. */
export function conjunctsOf(filter: EmailFilter): EmailFilter[] {
  const isTransparent = filter.kind === 'and' || (filter.kind === 'or' && filter.operands.length === 1);
  return isTransparent ? filter.operands.flatMap(conjunctsOf) : [filter];
}

/** The direction of a sort that is by arrival alone, which indexes can serve. */
export function arrivalOrderOf(sort: EmailOrder[]): 'asc' | 'desc' | undefined {
  if (sort.some(({ by }) => by !== 'receivedAt')) return undefined;
  return sort[0]?.isAscending ? 'asc' : 'desc';
}
