/** A view is a list of conversations: a mailbox, a tab of the Inbox, the starred, everything, or a search. */
import type { Email, Mailbox } from '../server/types.ts';

export const PROMOTIONS = '$promotions';

export interface View {
  /** As in the address: a role, a label's id, `promotions`, `starred`, `all` or `search`. */
  name: string;
  title: string;
  mailbox?: Mailbox;
  /** For Email/query. */
  filter: object;
  query?: string;
  /** Whether an email still belongs, so that an action can take its row away at once. */
  holds(email: Email): boolean;
  /** A search by label or state, which an email can leave without `holds` knowing. */
  isUncertain?: boolean;
}

const ROLE_TITLES: Record<string, string> = {
  inbox: 'Inbox',
  sent: 'Sent',
  drafts: 'Drafts',
  archive: 'Archive',
  junk: 'Spam',
  trash: 'Trash',
};

export function viewOf(name: string, query: string, mailboxes: Mailbox[]): View | undefined {
  const discarded = discardIds(mailboxes);
  const isKept = isOutside(discarded);
  const kept = { inMailboxOtherThan: discarded };
  if (name === 'all') return { name, title: 'All mail', filter: kept, holds: isKept };
  if (name === 'search') {
    const looksEverywhere = /\b(in|label):"?(trash|spam|junk|anywhere)/i.test(query);
    return {
      name,
      title: 'Search results',
      query,
      filter: { query },
      isUncertain: /\b(is|in|label):/i.test(query),
      holds: (email) => looksEverywhere || isKept(email),
    };
  }
  if (name === 'starred') {
    const holds = (email: Email) => isKept(email) && '$flagged' in email.keywords;
    return { name, title: 'Starred', filter: { ...kept, hasKeyword: '$flagged' }, holds };
  }

  const mailbox =
    withRole(mailboxes, name === 'promotions' ? 'inbox' : name) ?? mailboxes.find(({ id }) => id === name);
  if (!mailbox) return undefined;
  const tab = { inbox: { notKeyword: PROMOTIONS }, promotions: { hasKeyword: PROMOTIONS } }[name];
  return {
    name,
    title: name === 'promotions' ? 'Promotions' : titleOf(mailbox),
    mailbox,
    filter: { inMailbox: mailbox.id, ...tab },
    holds: (email) =>
      mailbox.id in email.mailboxIds && (!tab || PROMOTIONS in email.keywords === (name === 'promotions')),
  };
}

/** The emails of a conversation that a view shows and acts on. Trash and Spam keep to themselves. */
export function emailsInView(emails: Email[], view: View, mailboxes: Mailbox[]): Email[] {
  const shown = emails.filter(isDiscardView(view) ? (email) => view.holds(email) : isOutside(discardIds(mailboxes)));
  return shown.length > 0 ? shown : emails;
}

export function isDiscardView({ mailbox }: View): boolean {
  return mailbox?.role === 'trash' || mailbox?.role === 'junk';
}

export function withRole(mailboxes: Mailbox[], role: string): Mailbox | undefined {
  return mailboxes.find((mailbox) => mailbox.role === role);
}

export function titleOf({ role, name }: Mailbox): string {
  return ROLE_TITLES[role ?? ''] ?? name;
}

/** The user's own mailboxes, each after its parent. */
export function labelsOf(mailboxes: Mailbox[]): (Mailbox & { path: string; depth: number })[] {
  const byId = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  const namesOf = (mailbox?: Mailbox): string[] =>
    mailbox ? [...namesOf(byId.get(mailbox.parentId ?? '')), mailbox.name] : [];
  return mailboxes
    .filter(isLabel)
    .map((mailbox) => ({ ...mailbox, path: namesOf(mailbox).join('/'), depth: namesOf(mailbox).length - 1 }))
    .sort((a, b) => a.path.replaceAll('/', '\t').localeCompare(b.path.replaceAll('/', '\t')));
}

export function isLabel({ role }: Mailbox): boolean {
  return role === null || !(role in ROLE_TITLES);
}

export function isUnread({ keywords }: Email): boolean {
  return !keywords.$seen && !keywords.$draft;
}

function discardIds(mailboxes: Mailbox[]): string[] {
  return mailboxes.filter(({ role }) => role === 'trash' || role === 'junk').map(({ id }) => id);
}

function isOutside(mailboxIds: string[]): (email: Email) => boolean {
  return (email) => Object.keys(email.mailboxIds).some((id) => !mailboxIds.includes(id));
}
