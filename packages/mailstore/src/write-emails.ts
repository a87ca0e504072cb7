/** The rules for adding, changing and destroying emails. Each function checks before it changes anything. */
import type { Sql } from '@postern/platform';
import { chooseThread } from './choose-thread.ts';
import { type EmailState, type Ledger, mailboxIdsOf, placeIn } from './ledger.ts';
import { LIMITS, Refusal } from './model.ts';
import type { PreparedEmail } from './prepare-emails.ts';

export interface Placement {
  mailboxIds: number[];
  keywords?: string[];
  receivedAt?: number;
  /** Header lines, each ending in CRLF, that only this account's copy has. */
  prefix?: string;
  /** Refuse if the account would then hold more. Mail that was answered with 250 is added without it. */
  quotaBytes?: number;
}

export interface EmailUpdate {
  keywords?: string[] | undefined;
  mailboxIds?: number[] | undefined;
  /** IMAP's \Deleted, on one mailbox's copy. */
  deleted?: { mailboxId: number; isDeleted: boolean } | undefined;
}

// RFC 8621 §4.1.1: visible ASCII, except what IMAP cannot carry in a flag.
const KEYWORD = /^(?:(?![(){\]%*"\\])[!-~]){1,255}$/;

export async function addEmail(
  sql: Sql,
  ledger: Ledger,
  prepared: PreparedEmail,
  placement: Placement,
): Promise<EmailState> {
  const { receivedAt = ledger.now, prefix = '', quotaBytes = Infinity } = placement;
  const mailboxIds = checkMailboxes(ledger, placement.mailboxIds);
  const keywords = checkKeywords(placement.keywords ?? []);
  checkArrival(receivedAt);
  const size = Buffer.byteLength(prefix) + prepared.size;
  if (ledger.account.usedBytes + size > quotaBytes) throw new Refusal('overQuota', 'The account is over its quota.');

  const threadId = await chooseThread(sql, ledger, prepared.links);
  const memberships = mailboxIds.map((id) => ledger.enter(id));
  const email = { key: ledger.nextId(), threadId, receivedAt, size, blob: prepared.blob.hash, keywords, memberships };
  ledger.putEmail(null, email);
  ledger.markChanged('EmailDelivery');
  ledger.newEmails.set(email.key, { prefix, summary: prepared.summary });
  ledger.takenBlobs.push(prepared.blob);
  return currentOf(ledger, email);
}

/** An update that changes nothing leaves no history. */
export function updateEmail(ledger: Ledger, email: EmailState, update: EmailUpdate): EmailState {
  const keywords = update.keywords ? checkKeywords(update.keywords) : email.keywords;
  const mailboxIds = update.mailboxIds ? checkMailboxes(ledger, update.mailboxIds) : mailboxIdsOf(email);
  const { deleted } = update;

  const memberships = mailboxIds.map((id) => {
    const place = placeIn(email, id) ?? ledger.enter(id);
    const isFlagged = deleted?.mailboxId === id && deleted.isDeleted !== place.isDeleted;
    return isFlagged ? { ...place, isDeleted: deleted.isDeleted } : place;
  });
  if (haveSameItems(keywords, email.keywords) && haveSameItems(memberships, email.memberships)) return email;
  ledger.putEmail(email, { ...email, keywords, memberships });
  return currentOf(ledger, email);
}

export function destroyEmail(ledger: Ledger, email: EmailState): void {
  ledger.putEmail(email, null);
  ledger.droppedBlobs.push(email.blob);
}

/** The email goes with its last membership. */
export function removeFromMailbox(ledger: Ledger, email: EmailState, mailboxId: number): void {
  const mailboxIds = mailboxIdsOf(email).filter((id) => id !== mailboxId);
  if (mailboxIds.length === 0) destroyEmail(ledger, email);
  else updateEmail(ledger, email, { mailboxIds });
}

export function currentOf(ledger: Ledger, { key }: { key: number }): EmailState {
  const email = ledger.emails.get(key)?.current;
  if (!email) throw new Refusal('notFound', 'There is no such email.');
  return email;
}

/** No protocol can write another year, so one such email would spoil each answer that it is part of. */
function checkArrival(time: number): void {
  const year = new Date(time).getUTCFullYear();
  if (year >= 0 && year <= 9999) return;
  throw new Refusal('invalidProperties', 'The year of arrival must have four digits in UTC.', 'receivedAt');
}

function checkMailboxes(ledger: Ledger, given: number[]): number[] {
  const ids = [...new Set(given)];
  if (ids.length === 0)
    throw new Refusal('invalidProperties', 'An email must be in at least one mailbox.', 'mailboxIds');
  if (!ids.every((id) => ledger.mailboxes.has(id)))
    throw new Refusal('invalidProperties', 'There is no such mailbox.', 'mailboxIds');
  if (ids.length > LIMITS.mailboxesPerEmail) {
    throw new Refusal('tooManyMailboxes', `An email can be in at most ${LIMITS.mailboxesPerEmail} mailboxes.`);
  }
  return ids;
}

export function isKeyword(text: string): boolean {
  return KEYWORD.test(text);
}

export function checkKeywords(given: readonly string[]): string[] {
  if (!given.every(isKeyword)) {
    throw new Refusal(
      'invalidProperties',
      'A keyword is 1 to 255 visible ASCII characters, without ( ) { ] % * " \\.',
      'keywords',
    );
  }
  const keywords = [...new Set(given.map((keyword) => keyword.toLowerCase()))];
  if (keywords.length > LIMITS.keywordsPerEmail) {
    throw new Refusal('tooManyKeywords', `An email can have at most ${LIMITS.keywordsPerEmail} keywords.`);
  }
  return keywords;
}

function haveSameItems<T>(a: T[], b: T[]): boolean {
  return a.length === b.length && a.every((item) => b.includes(item));
}
