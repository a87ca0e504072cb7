/**
 * Mail that is submitted by SMTP gets a Sent copy from us, since many programs keep none. Others add their own, before
 * or after. Ours is therefore a stand-in, known by its prefix, and the account ends with the client's copy alone.
 */
import type { Sql } from '@postern/platform';
import type { Ledger } from './ledger.ts';
import { loadEmails, loadLinks } from './load-ledgers.ts';
import type { PreparedEmail } from './prepare-emails.ts';
import { rowsWith } from './rows-with.ts';
import { type StoredSummary, unpackSummary } from './stored-summary.ts';
import { addEmail, currentOf, type Placement, removeFromMailbox } from './write-emails.ts';

const STAND_IN = 'X-Postern-Queue-Id: ';

/** An account without a Sent mailbox gets no copy. */
export async function fileSentCopy(sql: Sql, ledger: Ledger, prepared: PreparedEmail, queueId: string): Promise<void> {
  const sent = ledger.withRole('sent');
  if (!sent) return;
  const twins = await findTwins(sql, ledger, prepared, sent.id);
  if (twins.some(({ isStandIn }) => !isStandIn)) return;
  await addEmail(sql, ledger, prepared, {
    mailboxIds: [sent.id],
    keywords: ['$seen'],
    prefix: `${STAND_IN}${queueId}\r\n`,
  });
}

/** `addEmail`, after which the email's stand-in, if it has one, leaves the Sent mailbox. */
export async function addOverStandIn(sql: Sql, ledger: Ledger, prepared: PreparedEmail, placement: Placement) {
  const sent = ledger.withRole('sent');
  if (!sent || !placement.mailboxIds.includes(sent.id)) return addEmail(sql, ledger, prepared, placement);

  const standIn = (await findTwins(sql, ledger, prepared, sent.id)).find(({ isStandIn }) => isStandIn);
  const email = await addEmail(sql, ledger, prepared, placement);
  if (standIn) {
    await loadEmails(sql, ledger, [standIn.key]);
    removeFromMailbox(ledger, currentOf(ledger, standIn), sent.id);
  }
  return email;
}

/** The mailbox's emails with the same Message-ID and subject, newest first. They are all in one thread. */
async function findTwins(sql: Sql, ledger: Ledger, { summary, links: [link] }: PreparedEmail, mailboxId: number) {
  const messageId = summary.messageId?.[0];
  if (messageId === undefined || link === undefined) return [];
  await loadLinks(sql, [[ledger, link]]);
  const threadId = ledger.links.get(link)?.current;
  const members = threadId ? ledger.membersOf(ledger.survivorOf(threadId)) : [];
  const keys = members.filter(({ mailboxIds }) => mailboxIds.includes(mailboxId)).map(({ key }) => key);
  if (keys.length === 0) return [];
  const emails = await sql<{ key: number; isStandIn: boolean; summary: StoredSummary }[]>`
    select key, starts_with(prefix, ${STAND_IN}) as is_stand_in, summary
    from ${rowsWith(sql, 'emails', ledger.account.accountId, keys)}
    order by key desc`;
  return emails.filter((email) => unpackSummary(email.summary).messageId?.[0] === messageId);
}
