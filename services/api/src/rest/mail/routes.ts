import type { Route } from '../route.ts';
import { listThreads } from './list-threads.ts';

export const MAIL_ROUTES: Route[] = [listThreads];
