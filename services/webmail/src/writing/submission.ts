/** Sending a saved draft, and taking it back (RFC 8621 §7.5). The server holds the message, so the tab may close. */
import { inOrder } from '../mail/refresh.ts';
import { useMail } from '../mail/store.ts';
import { withRole } from '../mail/views.ts';
import { set } from '../server/jmap.ts';
import type { Draft } from '../server/messages.ts';
import type { Identity } from '../server/types.ts';
import { fullDate, utcDate } from '../ui/format.ts';
import { usePreferences } from '../ui/preferences.ts';
import { attempt, toast } from '../ui/toast.tsx';
import { editDraft } from './composers.ts';

export async function submitDraft(draft: Draft, identity: Identity, sendAt?: Date): Promise<void> {
  const { undoSeconds } = usePreferences.getState();
  const delay = undoSeconds > 0 ? { HOLDFOR: String(undoSeconds + 1) } : null;
  const envelope = {
    mailFrom: { email: identity.email, parameters: sendAt ? { HOLDUNTIL: utcDate(sendAt) } : delay },
    rcptTo: [...new Set([...draft.to, ...draft.cc, ...draft.bcc].map(({ email }) => email))].map((email) => ({
      email,
    })),
  };
  const { created } = await inOrder(() =>
    set('EmailSubmission', {
      create: { sent: { identityId: identity.id, emailId: draft.messageId, envelope } },
      onSuccessUpdateEmail: { '#sent': filedUnder('sent') },
    }),
  );
  const undo = () => attempt(cancelSending(created?.sent?.id ?? '', draft.messageId));
  if (sendAt) toast(`To be sent ${fullDate(sendAt)}.`, undo);
  else toast('Message sent.', delay ? undo : undefined, undoSeconds || 5);
}

export async function cancelSending(submissionId: string, emailId: string): Promise<void> {
  await inOrder(() =>
    set('EmailSubmission', {
      update: { [submissionId]: { undoStatus: 'canceled' } },
      onSuccessUpdateEmail: { [submissionId]: filedUnder('drafts') },
    }),
  );
  toast('Sending cancelled.', undefined, 4);
  editDraft(emailId);
}

function filedUnder(role: 'sent' | 'drafts'): object {
  const mailbox = withRole(useMail.getState().mailboxes, role);
  return { 'keywords/$draft': role === 'drafts' || null, ...(mailbox && { mailboxIds: { [mailbox.id]: true } }) };
}
