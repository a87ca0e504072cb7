/** The rules for the tree of mailboxes. Each function checks before it changes anything. */
import type { Sql } from '@postern/platform';
import type { EmailState, Ledger } from './ledger.ts';
import { loadEmails } from './load-ledgers.ts';
import { LIMITS, type Mailbox, type MailboxDetails, Refusal } from './model.ts';
import { NO_TOTALS } from './recount.ts';
import { removeFromMailbox } from './write-emails.ts';

/** The IANA registry of IMAP mailbox name attributes, as far as they are roles (RFC 8621 §2). */
const ROLES = new Set([
  'inbox',
  'drafts',
  'sent',
  'archive',
  'junk',
  'trash',
  'all',
  'flagged',
  'important',
  'snoozed',
  'scheduled',
  'memos',
]);
const FIRST_MAILBOXES = ['Inbox', 'Drafts', 'Sent', 'Archive', 'Junk', 'Trash'];

export function createFirstMailboxes(ledger: Ledger): void {
  for (const [index, name] of FIRST_MAILBOXES.entries())
    createMailbox(ledger, { name, role: name.toLowerCase(), sortOrder: index + 1 });
}

export function createMailbox(ledger: Ledger, given: Partial<MailboxDetails> & { name: string }): Mailbox {
  if (ledger.mailboxes.size >= LIMITS.mailboxes)
    throw new Refusal('overQuota', `An account can have ${LIMITS.mailboxes} mailboxes.`);
  const defaults = { name: '', parentId: null, role: null, sortOrder: 0, isSubscribed: true, color: null };
  const details = checkDetails(ledger, null, withChanges(defaults, given));
  // A name that is used again must come with a greater UIDVALIDITY (RFC 9051 §2.3.1.1).
  const uidValidity = Math.max(Math.floor(ledger.now / 1000), ledger.account.lastUidValidity + 1);
  ledger.account.lastUidValidity = uidValidity;
  const id = ledger.nextId();
  ledger.record('Mailbox', id, 'created');
  return put(ledger, { ...details, ...NO_TOTALS, id, uidValidity, uidNext: 1, modseq: ledger.account.historyId });
}

export function updateMailbox(ledger: Ledger, id: number, changes: Partial<MailboxDetails>): Mailbox {
  const mailbox = mailboxOf(ledger, id);
  const updated = checkDetails(ledger, id, withChanges(mailbox, changes));
  if (JSON.stringify(updated) === JSON.stringify(mailbox)) return mailbox;
  if (mailbox.role === 'inbox' && (updated.role !== 'inbox' || updated.parentId !== null)) {
    throw new Refusal('forbidden', 'The Inbox must keep its role and stay at the top level.');
  }
  // The Trash is special in what counts as an unread thread.
  if (mailbox.role !== updated.role && [mailbox.role, updated.role].includes('trash')) ledger.needsRecount = true;
  ledger.record('Mailbox', id, 'updated');
  return put(ledger, updated);
}

export async function destroyMailbox(
  sql: Sql,
  ledger: Ledger,
  id: number,
  { removeEmails }: { removeEmails: boolean },
): Promise<void> {
  const mailbox = mailboxOf(ledger, id);
  if (mailbox.role === 'inbox') throw new Refusal('forbidden', 'The Inbox cannot be destroyed.');
  if (ledger.mailboxes.values().some(({ parentId }) => parentId === id))
    throw new Refusal('mailboxHasChild', 'The mailbox has children.');
  if (mailbox.totalEmails > 0 && !removeEmails) throw new Refusal('mailboxHasEmail', 'The mailbox is not empty.');

  await loadMailbox(sql, ledger, id);
  for (const { current } of ledger.emails.values()) {
    if (current) removeFromMailbox(ledger, current, id);
  }
  ledger.mailboxes.delete(id);
  ledger.changedMailboxIds.add(id);
  ledger.record('Mailbox', id, 'destroyed');
}

export async function loadMailbox(sql: Sql, ledger: Ledger, id: number): Promise<EmailState[]> {
  const stored = await sql<{ emailKey: number }[]>`
    select email_key from memberships where account_id = ${ledger.account.accountId} and mailbox_id = ${id}`;
  const keys = stored.map(({ emailKey }) => emailKey);
  await loadEmails(sql, ledger, keys);
  return keys.flatMap((key) => ledger.emails.get(key)?.current ?? []);
}

function mailboxOf(ledger: Ledger, id: number): Mailbox {
  const mailbox = ledger.mailboxes.get(id);
  if (!mailbox) throw new Refusal('notFound', 'There is no such mailbox.');
  return mailbox;
}

function put(ledger: Ledger, mailbox: Mailbox): Mailbox {
  ledger.mailboxes.set(mailbox.id, mailbox);
  ledger.changedMailboxIds.add(mailbox.id);
  return mailbox;
}

function withChanges<T extends MailboxDetails>(base: T, changes: Partial<MailboxDetails>): T & MailboxDetails {
  const { name = base.name, parentId = base.parentId, role = base.role, color = base.color } = changes;
  const { sortOrder = base.sortOrder, isSubscribed = base.isSubscribed } = changes;
  return { ...base, name: name.normalize('NFC'), parentId, role, color, sortOrder, isSubscribed };
}

function checkDetails<T extends MailboxDetails>(ledger: Ledger, id: number | null, details: T): T {
  const { name, parentId, role, color } = details;
  const invalid = (property: string, message: string) => new Refusal('invalidProperties', message, property);
  const others = [...ledger.mailboxes.values()].filter((other) => other.id !== id);

  if (name === '' || Buffer.byteLength(name) > LIMITS.mailboxNameBytes || /\p{Cc}|\p{Cs}/u.test(name)) {
    throw invalid('name', `A name is 1 to ${LIMITS.mailboxNameBytes} bytes of text, without control characters.`);
  }
  if (color !== null && !/^#[0-9a-f]{6}$/i.test(color)) throw invalid('color', 'A colour is written like #1a73e8.');
  if (role !== null && !ROLES.has(role)) throw invalid('role', 'There is no such role.');
  if (role !== null && others.some((other) => other.role === role))
    throw invalid('role', 'Another mailbox has that role.');
  if (parentId !== null && !ledger.mailboxes.has(parentId)) throw invalid('parentId', 'The parent does not exist.');

  const ancestors = ancestorsFrom(ledger, parentId);
  if (id !== null && ancestors.includes(id)) throw invalid('parentId', 'A mailbox cannot be inside itself.');
  const depthsBelow = id === null ? [] : others.map((other) => ancestorsFrom(ledger, other.parentId).indexOf(id) + 1);
  if (ancestors.length + 1 + Math.max(0, ...depthsBelow) > LIMITS.mailboxDepth) {
    throw invalid('parentId', `Mailboxes nest at most ${LIMITS.mailboxDepth} deep.`);
  }

  // IMAP knows the Inbox as INBOX in any letter case, whatever it is called here.
  const isSecondInbox = parentId === null && role !== 'inbox' && name.toLowerCase() === 'inbox';
  if (isSecondInbox || others.some((other) => other.parentId === parentId && other.name === name)) {
    throw new Refusal('alreadyExists', 'A mailbox with that name is already there.', 'name');
  }
  return details;
}

/** `parentId`, its parent, and so on to the top. */
function ancestorsFrom(ledger: Ledger, parentId: number | null): number[] {
  return parentId === null
    ? []
    : [parentId, ...ancestorsFrom(ledger, ledger.mailboxes.get(parentId)?.parentId ?? null)];
}
