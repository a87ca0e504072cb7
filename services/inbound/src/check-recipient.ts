/** The answer to RCPT TO. When a store is down this rejects, which the sender hears as 451. */
import { originalSender } from '@postern/outbox';
import { withinDeadline } from '@postern/platform';
import { type Addressee, reachedBy } from '@postern/queue';
import { Reply, type Client } from '@postern/smtp';
import type { Edge } from './edge.ts';

const NO_SUCH_USER = new Reply(550, '5.1.1', 'No such user here');
const NO_RELAYING = new Reply(550, '5.7.1', 'Relaying denied: this server takes no mail for that domain');
const MAILBOX_FULL = new Reply(452, '4.2.2', 'Mailbox is full, try again later');
const STORE_DEADLINE_MS = 10_000;
const REPORTER = /^($|(mailer-daemon|postmaster)@)/i;

/** Accepts with one entry for each account or outside address that the address reaches. */
export async function checkRecipient(
  edge: Edge,
  address: string,
  client: Client,
  sender: string,
): Promise<Addressee[] | Reply> {
  const found = await withinDeadline('database', STORE_DEADLINE_MS, findAddressees(edge, address, sender));
  return found instanceof Reply ? edge.outcomes.refused({ client, sender, addresses: [address] }, found) : found;
}

async function findAddressees(
  { directory, mailstore, masterKey, stranger }: Edge,
  address: string,
  sender: string,
): Promise<Addressee[] | Reply> {
  const ban = await stranger?.checkBan();
  if (ban) return ban;
  const resolution = await directory.resolveRecipient(address);
  // The return path of a forward takes only reports, or it would relay anything to that sender.
  const returnTo = resolution.kind !== 'remote' && REPORTER.test(sender) && originalSender(masterKey, address);
  if (returnTo) return [{ address, target: returnTo }];
  if (resolution.kind !== 'local') {
    return (await stranger?.noteUnknownRecipient()) ?? (resolution.kind === 'remote' ? NO_RELAYING : NO_SUCH_USER);
  }
  const members = reachedBy(address, resolution);
  const flood = await stranger?.checkRecipientRate(members);
  if (flood) return flood;

  // A group has one reply for all, and one full mailbox must not hold up the others' mail.
  for (const account of resolution.accounts) {
    if (await mailstore.hasRoom(account)) return members;
  }
  return resolution.forwards.length > 0 ? members : MAILBOX_FULL;
}
