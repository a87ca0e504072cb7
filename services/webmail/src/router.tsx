/** Every address of the app. The API serves the same page for each; settings and the console load on first use. */
import { createRootRoute, createRoute, createRouter, lazyRouteComponent, Navigate } from '@tanstack/react-router';
import { MailPage } from './mail/mail-page.tsx';
import { basePathOf, SHARED_ID } from './server/shared-account.ts';
import { Shell } from './shell/shell.tsx';
import { Failure } from './ui/states.tsx';

const root = createRootRoute({ component: Shell });
const getParentRoute = () => root;
const validateSearch = ({ q }: Record<string, unknown>): { q?: string } => (typeof q === 'string' ? { q } : {});

const routes = [
  createRoute({ getParentRoute, path: '/', component: ToInbox }),
  createRoute({ getParentRoute, path: '/mail/$view/{-$threadId}', validateSearch, component: MailPage }),
  createRoute({
    getParentRoute,
    path: '/settings/$section',
    component: lazyRouteComponent(() => import('./settings/settings-page.tsx'), 'SettingsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/console/$section',
    validateSearch,
    component: lazyRouteComponent(() => import('./console/console-page.tsx'), 'ConsolePage'),
  }),
];

export const router = createRouter({
  basepath: basePathOf(SHARED_ID),
  routeTree: root.addChildren(routes),
  // Plain strings: by default a search for 2024 would come back as a number.
  parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
  stringifySearch: ({ q }) => (typeof q === 'string' ? `?${new URLSearchParams({ q })}` : ''),
  defaultNotFoundComponent: ToInbox,
  defaultErrorComponent: ({ error }) => <Failure message={String(error)} retry={() => location.reload()} />,
});

function ToInbox() {
  return <Navigate to="/mail/$view/{-$threadId}" params={{ view: 'inbox' }} replace />;
}

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
