import type { Mailbox } from '../server/types.ts';
import type { MailState } from './store.ts';

/** The number beside a view's name. Promotions are left out of the Inbox's, and Drafts counts all that it has. */
export function unreadCountOf({ promotions }: MailState, name: string, mailbox: Mailbox | undefined): number {
  if (!mailbox || ['sent', 'archive', 'trash', 'promotions'].includes(name)) return 0;
  if (name === 'drafts') return mailbox.totalEmails;
  return Math.max(0, mailbox.unreadThreads - (name === 'inbox' ? promotions.unread : 0));
}
