import { Link } from '@tanstack/react-router';
import { Archive, Mail, MailOpen, Paperclip, Star, Trash2 } from 'lucide-react';
import { memo, type MouseEvent } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Email } from '../server/types.ts';
import { useSession } from '../session/session.ts';
import { Avatar } from '../ui/avatar.tsx';
import { fullDate, nameOf, shortDate, tidyPreview } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { editDraft } from '../writing/composers.ts';
import { archive, markRead, toggleStar, trash } from './actions.tsx';
import { LabelChips } from './label-chips.tsx';
import { Marked } from './marked.tsx';
import { selectThrough, toggleSelected } from './selection.ts';
import { conversationOf, type Row, useMail } from './store.ts';
import { isUnread, withRole } from './views.ts';

interface Props {
  row: Row | undefined;
  index: number;
  isCurrent: boolean;
  viewName: string;
}

export const ConversationRow = memo(function ConversationRow({ row, index, isCurrent, viewName }: Props) {
  const threadId = row?.threadId ?? '';
  const emails = useMail(useShallow((state) => conversationOf(state, threadId)));
  const isSelected = useMail((state) => state.selected.has(threadId));
  const inboxId = useMail((state) => withRole(state.mailboxes, 'inbox')?.id ?? '');
  const lead = emails.find(({ id }) => id === row?.emailId) ?? emails.at(-1);
  if (!row || !lead) return <div className="row placeholder" role="img" aria-label="Loading" />;

  const hasUnread = emails.some(isUnread);
  const isStarred = emails.some(({ keywords }) => keywords.$flagged);
  const subject = emails[0]?.subject?.trim() || '(no subject)';
  const states = Object.entries({ unread: hasUnread, selected: isSelected, current: isCurrent });

  function onTick({ shiftKey }: MouseEvent): void {
    if (shiftKey) selectThrough(index);
    else toggleSelected(threadId);
    useMail.setState({ current: index });
  }

  function onOpen(event: MouseEvent): void {
    useMail.setState({ current: index });
    if (viewName !== 'drafts' || !lead?.keywords.$draft) return;
    event.preventDefault();
    editDraft(lead.id);
  }

  return (
    <div className={['row', ...states.flatMap(([name, isOn]) => (isOn ? name : []))].join(' ')}>
      <label className="select-box">
        <input type="checkbox" aria-label={`Select ${subject}`} checked={isSelected} onClick={onTick} readOnly />
        <Avatar of={lead.from?.[0]} />
      </label>
      <IconButton
        icon={Star}
        label="Star"
        className="star"
        aria-pressed={isStarred}
        onClick={() => toggleStar([threadId])}
      />
      <Link
        className="row-link"
        to="/mail/$view/{-$threadId}"
        params={{ view: viewName, threadId }}
        search
        onClick={onOpen}
      >
        {hasUnread && <span className="visually-hidden">Unread, </span>}
        <Correspondents emails={emails} showsRecipients={viewName === 'sent' || viewName === 'drafts'} lead={lead} />
        <span className="row-text">
          <LabelChips emails={emails} except={viewName === 'promotions' ? 'inbox' : viewName} />
          <bdi className="row-subject">{row.marked?.subject ? <Marked html={row.marked.subject} /> : subject}</bdi>
          <bdi className="row-preview">
            {row.marked?.preview ? <Marked html={row.marked.preview} skipsLead /> : tidyPreview(lead.preview)}
          </bdi>
        </span>
        <span className="row-end">
          {emails.some(({ hasAttachment }) => hasAttachment) && (
            <Paperclip size={15} role="img" aria-label="Has attachment" />
          )}
          <time dateTime={lead.receivedAt} title={fullDate(lead.receivedAt)}>
            {shortDate(lead.receivedAt)}
          </time>
        </span>
      </Link>
      <span className="row-actions">
        {emails.some(({ mailboxIds }) => inboxId in mailboxIds) && (
          <IconButton icon={Archive} label="Archive" tabIndex={-1} onClick={() => archive([threadId])} />
        )}
        <IconButton icon={Trash2} label="Delete" tabIndex={-1} onClick={() => trash([threadId])} />
        <IconButton
          icon={hasUnread ? MailOpen : Mail}
          label={hasUnread ? 'Mark as read' : 'Mark as unread'}
          tabIndex={-1}
          onClick={() => markRead([threadId], hasUnread)}
        />
      </span>
    </div>
  );
});

function Correspondents({ emails, lead, showsRecipients }: { emails: Email[]; lead: Email; showsRecipients: boolean }) {
  const ownAddress = useSession((session) => session.account.name);
  const sent = emails.filter(({ keywords }) => !keywords.$draft);
  const people = showsRecipients ? (lead.to ?? []) : sent.flatMap(({ from }) => from ?? []);
  const fullNames = [...new Set(people.map((person) => (person.email === ownAddress ? 'me' : nameOf(person))))];
  const names = fullNames.length > 1 ? fullNames.map(firstNameOf) : fullNames;
  const shown = names.length > 3 ? `${names[0]} … ${names.slice(-2).join(', ')}` : names.join(', ');
  const hasDraft = sent.length < emails.length;
  return (
    <span className="row-people">
      {shown ? <bdi>{showsRecipients ? `To: ${shown}` : shown}</bdi> : !hasDraft && <bdi>(unknown)</bdi>}
      {hasDraft && <span className="draft-mark">Draft</span>}
      {emails.length > 1 && <span className="row-count">{emails.length}</span>}
    </span>
  );
}

/** Of "Given Family", of "Family, Given", or of an address. */
function firstNameOf(name: string): string {
  return name.replace(/^[^, ]+, /, '').split(/[ @]/)[0] || name;
}
