import { ArrowLeft, ChevronDown, ChevronUp, Forward, MailQuestion, Printer, Reply, ReplyAll } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useShallow } from 'zustand/shallow';
import { ActionBar } from '../mail/action-bar.tsx';
import { setKeyword } from '../mail/actions.tsx';
import { LabelChips } from '../mail/label-chips.tsx';
import { catchUp } from '../mail/refresh.ts';
import { conversationOf, isInView, useMail } from '../mail/store.ts';
import { isUnread, type View } from '../mail/views.ts';
import type { Email } from '../server/types.ts';
import { useSession } from '../session/session.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import { useTitle } from '../ui/use-title.ts';
import { answer } from '../writing/composers.ts';
import { ConversationFoot } from '../writing/conversation-foot.tsx';
import { MessageCard } from './message-card.tsx';

/** In a long conversation, only so many unread messages open by themselves. */
const MOST_OPENED = 10;

interface Props {
  threadId: string;
  view: View;
  /** Another conversation, or with undefined the list. */
  open: (threadId: string | undefined) => void;
}

export function Conversation({ threadId, view, open }: Props) {
  const emails = useMail(useShallow((state) => conversationOf(state, threadId)));
  const rows = useMail((state) => state.rows);
  const isKnown = useMail((state) => state.threads.has(threadId));
  const failure = useMail((state) => state.failure);
  const index = rows?.findIndex((row) => row?.threadId === threadId) ?? -1;
  const [newer, older] = index < 0 ? [] : [rows?.[index - 1], rows?.[index + 1]];
  const close = () => open(undefined);

  useEffect(() => {
    if (index >= 0) useMail.setState({ current: index });
  }, [index]);
  useCloseOnLeaving(threadId, close);
  useShortcuts({
    u: close,
    Escape: close,
    j: older && (() => open(older.threadId)),
    k: newer && (() => open(newer.threadId)),
  });

  return (
    <section className="pane conversation" aria-label="Conversation">
      <div className="toolbar">
        <IconButton icon={ArrowLeft} label={`Back to ${view.title}`} onClick={close} />
        <ActionBar view={view} threadIds={[threadId]} onDone={close} />
        <span className="spacer" />
        <IconButton icon={Printer} label="Print" className="wide-only" onClick={() => print()} />
        <IconButton
          icon={ChevronUp}
          label="Newer"
          className="wide-only"
          disabled={!newer}
          onClick={() => open(newer?.threadId)}
        />
        <IconButton
          icon={ChevronDown}
          label="Older"
          className="wide-only"
          disabled={!older}
          onClick={() => open(older?.threadId)}
        />
      </div>
      {emails.length > 0 && <Messages threadId={threadId} emails={emails} />}
      {emails.length === 0 && isKnown && <Empty icon={MailQuestion} title="This conversation is no longer here" />}
      {!isKnown && (failure ? <Failure message={failure} retry={catchUp} /> : <Loading />)}
    </section>
  );
}

function useCloseOnLeaving(threadId: string, close: () => void): void {
  const isHere = useMail((state) => isInView(state, threadId));
  const wasHere = useRef(false);
  const onLeft = useEffectEvent(close);
  useEffect(() => {
    if (wasHere.current && !isHere) onLeft();
    wasHere.current = isHere;
  }, [isHere]);
}

function Messages({ threadId, emails }: { threadId: string; emails: Email[] }) {
  const sent = emails.filter(({ keywords }) => !keywords.$draft);
  const latest = sent.at(-1);
  const [opened, setOpened] = useState(new Set<string>());
  const [showsAll, setShowsAll] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const subject = emails[0]?.subject?.trim() || '(no subject)';

  const reveal = useEffectEvent(() => {
    const unread = emails.filter(isUnread);
    const ids = [...unread.slice(0, MOST_OPENED), ...sent.slice(-1)].map(({ id }) => id);
    setOpened((before) => before.union(new Set(ids)));
    if (!useSession.getState().account.isReadOnly) setKeyword(unread, '$seen', true);
  });
  useEffect(() => reveal(), [latest?.id]);
  useEffect(() => scroller.current?.focus(), []);
  useTitle(subject);
  useShortcuts({
    r: latest && (() => answer(latest.id, 'reply')),
    a: latest && (() => answer(latest.id, 'replyAll')),
    f: latest && (() => answer(latest.id, 'forward')),
  });

  const folded = showsAll || emails.length < 6 ? [] : emails.slice(1, -2).filter(({ id }) => !opened.has(id));
  return (
    <div ref={scroller} className="scroller messages" tabIndex={-1}>
      <div className="subject">
        <h1 dir="auto">{subject}</h1>
        <LabelChips emails={emails} />
      </div>
      {emails.map((email) => {
        if (email === folded[0]) {
          return (
            <button key={email.id} className="older" onClick={() => setShowsAll(true)}>
              <span>{folded.length} older</span>
            </button>
          );
        }
        const toggle = () => setOpened(opened.symmetricDifference(new Set([email.id])));
        return (
          !folded.includes(email) && (
            <MessageCard key={email.id} email={email} isOpen={opened.has(email.id)} toggle={toggle} />
          )
        );
      })}
      {latest && (
        <div className="answers">
          <button className="button" onClick={() => answer(latest.id, 'reply')}>
            <Reply size={17} /> Reply
          </button>
          <button className="button" onClick={() => answer(latest.id, 'replyAll')}>
            <ReplyAll size={17} /> Reply all
          </button>
          <button className="button" onClick={() => answer(latest.id, 'forward')}>
            <Forward size={17} /> Forward
          </button>
        </div>
      )}
      <ConversationFoot threadId={threadId} />
    </div>
  );
}
