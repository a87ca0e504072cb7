/** The mail that the browser knows. `refresh.ts` keeps it in step with the server, and `change-emails.ts` runs ahead. */
import { create } from 'zustand';
import type { Email, Mailbox } from '../server/types.ts';
import { emailsInView, type View } from './views.ts';

export interface Row {
  threadId: string;
  /** The email that puts the conversation in this list. */
  emailId: string;
  /** From a search, with `<mark>` around what matched. */
  marked?: { subject: string | null; preview: string | null };
}

export interface MailState {
  mailboxes: Mailbox[];
  emails: Map<string, Email>;
  /** Email ids, oldest first. Empty for a conversation that does not exist. */
  threads: Map<string, string[]>;
  /** The Email state that `emails` is up to. */
  cursor?: string;
  /** Counts the times that the server has said that something changed. */
  news: number;
  promotions: { total: number; unread: number };

  view?: View;
  /** As long as the list, with holes where it is not loaded. Undefined until its first page is. */
  rows?: (Row | undefined)[];
  /** Whether `rows` may turn out longer. */
  isOpenEnded: boolean;
  /** The rows on the screen. */
  visible: { first: number; last: number };
  selected: Set<string>;
  /** The row that the keyboard is on. */
  current: number;
  openThreadId?: string;

  isOffline: boolean;
  failure?: string;
}

export const useMail = create<MailState>(() => ({
  mailboxes: [],
  emails: new Map(),
  threads: new Map(),
  news: 0,
  promotions: { total: 0, unread: 0 },
  isOpenEnded: false,
  visible: { first: 0, last: 0 },
  selected: new Set(),
  current: 0,
  isOffline: false,
}));

/** Oldest first. */
export function conversationOf({ threads, emails, view, mailboxes }: MailState, threadId: string): Email[] {
  const all = threads.get(threadId)?.flatMap((id) => emails.get(id) ?? []) ?? [];
  return view ? emailsInView(all, view, mailboxes) : all;
}

export function isInView({ view, threads, emails }: MailState, threadId: string): boolean {
  const members = threads.get(threadId)?.flatMap((id) => emails.get(id) ?? []) ?? [];
  return members.some((email) => view?.holds(email));
}
