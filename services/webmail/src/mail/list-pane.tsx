import { Link } from '@tanstack/react-router';
import { Inbox, RotateCw, Tag } from 'lucide-react';
import { useShallow } from 'zustand/shallow';
import { counted } from '../ui/format.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import { useTitle } from '../ui/use-title.ts';
import { ActionBar } from './action-bar.tsx';
import { emptyMailbox } from './actions.tsx';
import { ConversationList } from './conversation-list.tsx';
import { EmptyView } from './empty-view.tsx';
import { catchUp } from './refresh.ts';
import { SelectEverything } from './select-everything.tsx';
import { currentRow, moveCurrent, selectWhere, toggleSelected } from './selection.ts';
import { useMail } from './store.ts';
import { unreadCountOf } from './unread-count.ts';
import { isDiscardView, isUnread, type View } from './views.ts';

interface Props {
  view: View;
  isCovered: boolean;
  open: (threadId: string) => void;
}

export function ListPane({ view, isCovered, open }: Props) {
  const count = useMail((state) => state.rows?.length);
  const failure = useMail((state) => state.failure);
  return (
    <section className="pane" aria-label={view.title} inert={isCovered}>
      <h1 className="visually-hidden">{view.title}</h1>
      {isCovered ? <div className="toolbar" /> : <ListToolbar view={view} open={open} />}
      <SelectEverything view={view} />
      {view.mailbox?.role === 'inbox' && <InboxTabs />}
      {count === undefined && (failure ? <Failure message={failure} retry={catchUp} /> : <Loading />)}
      {count === 0 && <EmptyView view={view} />}
      {Boolean(count) && <ConversationList view={view} isCovered={isCovered} />}
    </section>
  );
}

function ListToolbar({ view, open }: Omit<Props, 'isCovered'>) {
  const { selected, count, isOpenEnded, currentId, unread } = useMail(
    useShallow((state) => ({
      selected: state.selected,
      count: state.rows?.length ?? 0,
      isOpenEnded: state.isOpenEnded,
      currentId: currentRow(state)?.threadId,
      unread: unreadCountOf(state, view.name, view.mailbox),
    })),
  );
  const { mailbox } = view;
  const hasSelection = selected.size > 0;
  useTitle(unread > 0 ? `${view.title} (${unread.toLocaleString()})` : view.title);
  useShortcuts({
    j: () => moveCurrent(1),
    k: () => moveCurrent(-1),
    o: () => currentId && open(currentId),
    x: () => currentId && toggleSelected(currentId),
    '* a': () => selectWhere(() => true),
    '* n': () => selectWhere(() => false),
    '* r': () => selectWhere((emails) => !emails.some(isUnread)),
    '* u': () => selectWhere((emails) => emails.some(isUnread)),
    '* s': () => selectWhere((emails) => emails.some(({ keywords }) => keywords.$flagged)),
  });

  const total = isOpenEnded ? `${(count - 1).toLocaleString()}+ conversations` : counted(count, 'conversation');
  return (
    <div className="toolbar">
      <label className="select-box">
        <input
          type="checkbox"
          aria-label="Select all"
          checked={hasSelection}
          ref={(box) => {
            if (box) box.indeterminate = hasSelection && selected.size < count;
          }}
          onChange={() => selectWhere(() => !hasSelection)}
        />
      </label>
      {!hasSelection && <IconButton icon={RotateCw} label="Refresh" onClick={catchUp} />}
      {!hasSelection && (
        <span className="toolbar-title" aria-hidden>
          {view.title}
        </span>
      )}
      <ActionBar
        view={view}
        threadIds={hasSelection ? [...selected] : currentId ? [currentId] : []}
        isHidden={!hasSelection}
      />
      <span className="spacer" />
      {!hasSelection && count > 0 && mailbox && isDiscardView(view) && (
        <button className="button quiet" onClick={() => emptyMailbox(mailbox)}>
          Empty {view.title} now
        </button>
      )}
      {count > 0 && (
        <span className="toolbar-count">{hasSelection ? `${selected.size.toLocaleString()} selected` : total}</span>
      )}
    </div>
  );
}

function InboxTabs() {
  const unread = useMail((state) => state.promotions.unread);
  return (
    <nav className="tabs inbox-tabs" aria-label="Inbox tabs">
      <Link to="/mail/$view/{-$threadId}" params={{ view: 'inbox', threadId: undefined }}>
        <Inbox size={18} /> Primary
      </Link>
      <Link to="/mail/$view/{-$threadId}" params={{ view: 'promotions', threadId: undefined }}>
        <Tag size={18} /> Promotions
        {unread > 0 && <span className="badge">{unread.toLocaleString()} new</span>}
      </Link>
    </nav>
  );
}
