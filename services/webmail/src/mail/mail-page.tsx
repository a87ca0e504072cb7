import { getRouteApi, useNavigate } from '@tanstack/react-router';
import { Tag } from 'lucide-react';
import { useEffect, useLayoutEffect } from 'react';
import { Conversation } from '../reading/conversation.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { ListPane } from './list-pane.tsx';
import { catchUp, refresh, showView } from './refresh.ts';
import { useMail } from './store.ts';
import { viewOf } from './views.ts';

const route = getRouteApi('/mail/$view/{-$threadId}');

/** The list stays in place under an open conversation, and so keeps its scroll position. */
export function MailPage() {
  const { view: name, threadId } = route.useParams();
  const { q = '' } = route.useSearch();
  const navigate = useNavigate();
  const mailboxes = useMail((state) => state.mailboxes);
  const shown = useMail((state) => state.view);
  const failure = useMail((state) => state.failure);
  const view = viewOf(name, q, mailboxes);
  const isShown = shown?.name === name && shown.query === view?.query && shown.title === view?.title;

  useLayoutEffect(() => {
    if (view && !isShown) showView(view);
  });
  useEffect(() => {
    useMail.setState({ openThreadId: threadId });
    refresh();
    return () => useMail.setState({ openThreadId: undefined });
  }, [threadId]);

  if (mailboxes.length === 0) return failure ? <Failure message={failure} retry={catchUp} /> : <Loading />;
  if (!view) return <Empty icon={Tag} title="This label no longer exists" />;
  if (!isShown) return null;

  const open = (id: string | undefined) =>
    void navigate({ to: '/mail/$view/{-$threadId}', params: { view: name, threadId: id }, search: true });
  return (
    <>
      <ListPane key={`${name} ${q}`} view={view} isCovered={threadId !== undefined} open={open} />
      {threadId && <Conversation key={threadId} threadId={threadId} view={view} open={open} />}
    </>
  );
}
