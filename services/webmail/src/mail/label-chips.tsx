import type { CSSProperties } from 'react';
import type { Email } from '../server/types.ts';
import { useMail } from './store.ts';
import { isLabel, titleOf } from './views.ts';

const SHOWN_ROLES = new Set<string | null>(['inbox', 'junk', 'trash']);

/** The labels of a conversation. `except` is the role or id of the one that goes without saying. */
export function LabelChips({ emails, except }: { emails: Email[]; except?: string }) {
  return useMail((state) => state.mailboxes)
    .filter((mailbox) => isLabel(mailbox) || SHOWN_ROLES.has(mailbox.role))
    .filter(({ id, role }) => id !== except && role !== except && emails.some(({ mailboxIds }) => id in mailboxIds))
    .map((mailbox) => (
      <span key={mailbox.id} className="chip" style={tinted(mailbox.color)}>
        {titleOf(mailbox)}
      </span>
    ));
}

export function tinted(color: string | null): CSSProperties & { '--tint'?: string } {
  return color ? { '--tint': color } : {};
}
