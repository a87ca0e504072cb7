import { ACCOUNT_ROUTES } from './account/routes.ts';
import { ADMIN_ROUTES } from './admin/routes.ts';
import { MAIL_ROUTES } from './mail/routes.ts';
import { QUEUE_ROUTES } from './queue/routes.ts';
import { READING_ROUTES } from './reading/routes.ts';
import type { Route } from './route.ts';
import { searchThreads } from './search/search-threads.ts';
import { SEND_ROUTES } from './send/routes.ts';

/** All of /v1, one group to a line. */
export const ROUTES: Route[] = [
  // Each group has a folder of its own.
  ...ACCOUNT_ROUTES,
  ...ADMIN_ROUTES,
  ...MAIL_ROUTES,
  ...READING_ROUTES,
  searchThreads,
  ...SEND_ROUTES,
  ...QUEUE_ROUTES,
];
