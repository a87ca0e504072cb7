import { MAIL_ROUTES } from './mail/routes.ts';
import { QUEUE_ROUTES } from './queue/routes.ts';
import type { Route } from './route.ts';
import { searchThreads } from './search/search-threads.ts';
import { SEND_ROUTES } from './send/routes.ts';

/** All of /v1, one group to a line. */
export const ROUTES: Route[] = [
  // Each group has a folder of its own.
  ...MAIL_ROUTES,
  searchThreads,
  ...SEND_ROUTES,
  ...QUEUE_ROUTES,
];
