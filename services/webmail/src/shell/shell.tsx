import { Outlet, useLocation, useNavigate } from '@tanstack/react-router';
import { Pencil, Users, WifiOff } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { catchUp } from '../mail/refresh.ts';
import { useMail } from '../mail/store.ts';
import { followPush } from '../server/push.ts';
import { useSession } from '../session/session.ts';
import { Dialogs } from '../ui/dialog.tsx';
import { Toast, undoLast } from '../ui/toast.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import { compose, useComposers } from '../writing/composers.ts';
import { showShortcuts } from './shortcuts-help.tsx';
import { Sidebar } from './sidebar.tsx';
import { TopBar } from './top-bar.tsx';

const ComposerDock = lazy(() => import('../writing/composer-dock.tsx'));

/** The frame around every screen. */
export function Shell() {
  const navigate = useNavigate();
  const href = useLocation({ select: (location) => location.href });
  const isOffline = useMail((state) => state.isOffline);
  const account = useSession((session) => session.account);
  const isWriting = useComposers((state) => state.open.length > 0);
  // Opened over one screen, the drawer closes by itself when the address changes.
  const [drawerOver, setDrawerOver] = useState<string>();
  const closeDrawer = () => setDrawerOver(undefined);
  const goTo = (view: string) => () =>
    navigate({ to: '/mail/$view/{-$threadId}', params: { view, threadId: undefined } });

  useEffect(() => {
    catchUp();
    return followPush(catchUp);
  }, []);
  useShortcuts({
    c: () => compose(),
    z: undoLast,
    '?': showShortcuts,
    'g i': goTo('inbox'),
    'g s': goTo('starred'),
    'g t': goTo('sent'),
    'g d': goTo('drafts'),
    'g a': goTo('all'),
  });

  return (
    <div className={drawerOver === href ? 'shell drawer-open' : 'shell'} data-read-only={account.isReadOnly}>
      <TopBar openDrawer={() => setDrawerOver(href)} />
      <div className="scrim" onClick={closeDrawer} />
      <Sidebar onLeave={closeDrawer} />
      <main className="main">
        {!account.isPersonal && (
          <p className="banner">
            <Users size={16} />
            <span>
              The mail of <strong>{account.name}</strong>
              {account.isReadOnly && ', read-only'}
            </span>
            <a className="link" href="/">
              Back to mine
            </a>
          </p>
        )}
        {isOffline && (
          <p className="banner offline" role="status">
            <WifiOff size={16} /> Offline. Your mail will catch up when the connection returns.
          </p>
        )}
        <div className="stage">
          <Outlet />
        </div>
        <button className="compose-button floating" onClick={() => compose()}>
          <Pencil size={20} /> Compose
        </button>
      </main>
      <Suspense>{isWriting && <ComposerDock />}</Suspense>
      <Dialogs />
      <Toast />
    </div>
  );
}
