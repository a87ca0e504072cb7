import type { Route } from '../route.ts';
import { listContacts } from './list-contacts.ts';
import { sendMessage } from './send-message.ts';
import { continueUpload, getUpload, startUpload } from './uploads.ts';

export const SEND_ROUTES: Route[] = [sendMessage, startUpload, continueUpload, getUpload, listContacts];
