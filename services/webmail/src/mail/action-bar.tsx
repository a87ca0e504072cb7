import {
  Archive,
  ArchiveRestore,
  FolderInput,
  Inbox,
  Mail,
  MailOpen,
  OctagonAlert,
  Plus,
  Tag,
  Trash2,
} from 'lucide-react';
import { useRef } from 'react';
import { useShallow } from 'zustand/shallow';
import { IconButton } from '../ui/icon-button.tsx';
import { Menu, MenuItem } from '../ui/menu.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import {
  archive,
  markRead,
  moveTo,
  moveToInbox,
  reportSpam,
  setLabel,
  setPromotion,
  toggleStar,
  trash,
} from './actions.tsx';
import { tinted } from './label-chips.tsx';
import { editLabel } from './label-dialog.tsx';
import { conversationOf, useMail } from './store.ts';
import { isDiscardView, isUnread, labelsOf, type View, withRole } from './views.ts';

interface Props {
  view: View;
  threadIds: string[];
  /** Without its buttons, the bar still serves the keyboard. */
  isHidden?: boolean;
  /** Called after an action that says "I am done with this for now". */
  onDone?: () => void;
}

/** The actions on some conversations, as buttons and as keys. */
export function ActionBar({ view, threadIds, isHidden, onDone }: Props) {
  const mailboxes = useMail((state) => state.mailboxes);
  const emails = useMail(useShallow((state) => threadIds.flatMap((threadId) => conversationOf(state, threadId))));
  const labelButton = useRef<HTMLButtonElement>(null);
  const moveButton = useRef<HTMLButtonElement>(null);
  const labels = labelsOf(mailboxes);
  const has = (id = '') => emails.some(({ mailboxIds }) => id in mailboxIds);
  const allHave = (id: string) =>
    new Set(emails.flatMap(({ mailboxIds, threadId }) => (id in mailboxIds ? threadId : []))).size === threadIds.length;
  const isInInbox = has(withRole(mailboxes, 'inbox')?.id);
  const isSpam = view.mailbox?.role === 'junk';
  const hasUnread = emails.some(isUnread);

  const act = (action: (threadIds: string[]) => void) => () => threadIds.length > 0 && action(threadIds);
  const finish = (action: (threadIds: string[]) => void) =>
    act((ids) => {
      action(ids);
      onDone?.();
    });
  const markUnread = finish((ids) => markRead(ids, false));
  const openMenu = (button: typeof labelButton) =>
    act((ids) => {
      if (isHidden) useMail.setState({ selected: new Set(ids) });
      requestAnimationFrame(() => button.current?.click());
    });

  useShortcuts({
    e: finish(archive),
    '#': act(trash),
    '!': isSpam ? undefined : act(reportSpam),
    s: act(toggleStar),
    I: act((ids) => markRead(ids, true)),
    U: markUnread,
    l: openMenu(labelButton),
    v: openMenu(moveButton),
  });
  if (isHidden) return null;

  return (
    <div className="action-bar" role="group" aria-label="Actions">
      {isSpam && (
        <button className="button quiet" onClick={act(moveToInbox)}>
          Not spam
        </button>
      )}
      {isInInbox && <IconButton icon={Archive} label="Archive" onClick={finish(archive)} />}
      {!isInInbox && !isSpam && <IconButton icon={ArchiveRestore} label="Move to Inbox" onClick={act(moveToInbox)} />}
      {!isSpam && <IconButton icon={OctagonAlert} label="Report spam" onClick={act(reportSpam)} />}
      <IconButton icon={Trash2} label={isDiscardView(view) ? 'Delete forever' : 'Delete'} onClick={act(trash)} />
      <span className="divider" />
      {hasUnread ? (
        <IconButton icon={MailOpen} label="Mark as read" onClick={act((ids) => markRead(ids, true))} />
      ) : (
        <IconButton icon={Mail} label="Mark as unread" onClick={markUnread} />
      )}
      <Menu ref={moveButton} label="Move to" face={<FolderInput size={18} />}>
        {view.name === 'promotions' && (
          <MenuItem icon={Inbox} onSelect={act((ids) => setPromotion(ids, false))}>
            Primary
          </MenuItem>
        )}
        {view.name === 'inbox' && (
          <MenuItem icon={Tag} onSelect={act((ids) => setPromotion(ids, true))}>
            Promotions
          </MenuItem>
        )}
        {view.mailbox?.role !== 'inbox' && (
          <MenuItem icon={Inbox} onSelect={act(moveToInbox)}>
            Inbox
          </MenuItem>
        )}
        {labels.map((label) => (
          <MenuItem key={label.id} onSelect={act((ids) => moveTo(ids, label))}>
            <span className="dot" style={tinted(label.color)} /> {label.path}
          </MenuItem>
        ))}
      </Menu>
      <Menu ref={labelButton} label="Label as" face={<Tag size={18} />}>
        {labels.map((label) => (
          <MenuItem
            key={label.id}
            isChecked={allHave(label.id) || (has(label.id) && 'mixed')}
            onSelect={act((ids) => setLabel(ids, label, !allHave(label.id)))}
          >
            <span className="dot" style={tinted(label.color)} /> {label.path}
          </MenuItem>
        ))}
        <MenuItem icon={Plus} onSelect={() => editLabel(undefined, (label) => setLabel(threadIds, label, true))}>
          New label
        </MenuItem>
      </Menu>
    </div>
  );
}
