/** Labels are mailboxes and two keywords, under one kind of name. */
import {
  type AccountWriter,
  type Email,
  type EmailFilter,
  isUnread,
  type Mailbox,
  mailboxIds,
} from '@postern/mailstore';
import type { RestCall } from '../route.ts';

const SYSTEM_IDS = new Map([
  ['inbox', 'INBOX'],
  ['drafts', 'DRAFT'],
  ['sent', 'SENT'],
  ['archive', 'ARCHIVE'],
  ['junk', 'SPAM'],
  ['trash', 'TRASH'],
]);

const has = (keyword: string): EmailFilter => ({ kind: 'keyword', scope: 'email', keyword });

const KEYWORD_LABELS = {
  UNREAD: { kind: 'not', operand: { kind: 'or', operands: [has('$seen'), has('$draft')] } },
  STARRED: has('$flagged'),
} satisfies Record<string, EmailFilter>;

export type Label = Mailbox | keyof typeof KEYWORD_LABELS;

export async function loadLabels({ account, reader }: Pick<RestCall, 'account' | 'reader'>): Promise<Labels> {
  return new Labels(account.id, await reader.mailboxes());
}

export function labelsOf(writer: AccountWriter): Labels {
  return new Labels(writer.accountId, writer.mailboxes.values());
}

/** If the user has removed the role, it goes to the mailbox with its usual name, which is made if need be. */
export function mailboxFor(writer: AccountWriter, role: 'archive' | 'drafts' | 'sent'): Mailbox {
  const holder = writer.withRole(role);
  if (holder) return holder;
  const name = role.charAt(0).toUpperCase() + role.slice(1);
  const namesake = writer.mailboxes.values().find((each) => each.name === name && each.parentId === null);
  if (!namesake) return writer.createMailbox({ name, role });
  return namesake.role === null ? writer.updateMailbox(namesake.id, { role }) : namesake;
}

/** The labels of one account. */
export class Labels {
  readonly mailboxes: ReadonlyMap<number, Mailbox>;
  readonly #accountId: number;

  constructor(accountId: number, mailboxes: Iterable<Mailbox>) {
    this.#accountId = accountId;
    this.mailboxes = new Map(Array.from(mailboxes, (mailbox) => [mailbox.id, mailbox]));
  }

  /** By id, else by name; letter case counts only between names that differ in nothing else. */
  find(given: string): Label | undefined {
    const name = given.trim().normalize('NFC');
    const upper = name.toUpperCase();
    if (upper === 'UNREAD' || upper === 'STARRED') return upper;
    const all = [...this.mailboxes.values()];
    return (
      this.mailboxes.get(mailboxIds.parse(this.#accountId, name) ?? -1) ??
      all.find(({ role }) => SYSTEM_IDS.get(role ?? '') === upper) ??
      all.find((mailbox) => this.nameOf(mailbox) === name) ??
      all.find((mailbox) => this.nameOf(mailbox).toUpperCase() === upper)
    );
  }

  isSystem({ role }: Mailbox): boolean {
    return SYSTEM_IDS.has(role ?? '');
  }

  idOf(mailboxId: number): string {
    return SYSTEM_IDS.get(this.mailboxes.get(mailboxId)?.role ?? '') ?? mailboxIds.format(this.#accountId, mailboxId);
  }

  /** With its parents, as in `Work/2020`. */
  nameOf({ name, parentId }: Mailbox): string {
    const parent = this.mailboxes.get(parentId ?? -1);
    return parent ? `${this.nameOf(parent)}/${name}` : name;
  }

  idsOn({ mailboxIds: ids, keywords }: Pick<Email, 'mailboxIds' | 'keywords'>): string[] {
    return [
      ...ids.map((id) => this.idOf(id)),
      ...(isUnread(keywords) ? ['UNREAD'] : []),
      ...(keywords.includes('$flagged') ? ['STARRED'] : []),
    ];
  }

  /** Spam and trash are listed only under their own labels. */
  filterOf(label: Label | undefined): EmailFilter {
    if (typeof label === 'object') return { kind: 'inMailbox', mailboxId: label.id };
    const hidden = this.mailboxes.values().filter(({ role }) => role === 'junk' || role === 'trash');
    const isHidden = hidden.map(({ id }): EmailFilter => ({ kind: 'inMailbox', mailboxId: id })).toArray();
    const isShown: EmailFilter = { kind: 'not', operand: { kind: 'or', operands: isHidden } };
    return { kind: 'and', operands: label ? [isShown, KEYWORD_LABELS[label]] : [isShown] };
  }
}
