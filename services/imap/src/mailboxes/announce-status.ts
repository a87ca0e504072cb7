import { countRecent, mailboxIds } from '@postern/mailstore';
import { LIMITS } from '../limits.ts';
import type { Session } from '../session.ts';
import type { StatusItem } from '../syntax/list.ts';
import { formatMailboxName } from '../syntax/mailbox-name.ts';
import type { Folder } from './folders.ts';

/** RFC 9051 §7.3.3. */
export async function announceStatus(session: Session, folder: Folder, items: StatusItem[]): Promise<void> {
  if (items.includes('HIGHESTMODSEQ')) session.useCondstore();
  const values: string[] = [];
  for (const item of items) values.push(`${item} ${await valueOf(session, folder, item)}`);
  session.untagged(`STATUS ${formatMailboxName(folder.path, session)} (${values.join(' ')})`);
}

async function valueOf(session: Session, { account, mailbox }: Folder, item: StatusItem): Promise<number | string> {
  const deleted = async () => {
    const { entries } = await session.gateway.views.open(session.reader(account), mailbox.id);
    return entries.filter(({ isDeleted }) => isDeleted);
  };
  switch (item) {
    case 'MESSAGES':
      return mailbox.totalEmails;
    case 'UNSEEN':
      return mailbox.unseenEmails;
    case 'RECENT':
      return countRecent(session.reader(account), mailbox);
    case 'UIDNEXT':
      return mailbox.uidNext;
    case 'UIDVALIDITY':
      return mailbox.uidValidity;
    case 'HIGHESTMODSEQ':
      return mailbox.modseq;
    case 'SIZE':
      return mailbox.totalBytes;
    case 'MAILBOXID':
      return `(${mailboxIds.format(account.id, mailbox.id)})`;
    case 'APPENDLIMIT':
      return LIMITS.messageBytes;
    case 'DELETED':
      return (await deleted()).length;
    case 'DELETED-STORAGE':
      return Math.ceil((await deleted()).reduce((sum, { size }) => sum + size, 0) / 1024);
  }
}
