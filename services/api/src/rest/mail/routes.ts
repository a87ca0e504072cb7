import type { Route } from '../route.ts';
import { getAttachment } from './attachments.ts';
import { batchModify } from './batch-modify.ts';
import { deleteMessage } from './delete-message.ts';
import { changeLabel, createLabel, deleteLabel } from './edit-labels.ts';
import { listHistory } from './list-history.ts';
import { listLabels } from './list-labels.ts';
import { listThreads } from './list-threads.ts';
import { getDraft, listDrafts } from './read-drafts.ts';
import { getMessage, getThread } from './read-messages.ts';
import { createDraft, deleteDraft, replaceDraft } from './save-drafts.ts';

export const MAIL_ROUTES: Route[] = [
  listThreads,
  getThread,
  getMessage,
  batchModify,
  deleteMessage,
  getAttachment,
  listLabels,
  createLabel,
  changeLabel,
  deleteLabel,
  listHistory,
  listDrafts,
  getDraft,
  createDraft,
  replaceDraft,
  deleteDraft,
];
