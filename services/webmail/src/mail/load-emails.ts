import { ServerError } from '../server/http.ts';
import { call, PER_CALL } from '../server/jmap.ts';
import type { Email } from '../server/types.ts';

const PROPERTIES = [
  'threadId',
  'mailboxIds',
  'keywords',
  'from',
  'to',
  'subject',
  'preview',
  'receivedAt',
  'hasAttachment',
];
const MAX_CHANGES = 5000;

export interface Changes {
  cursor: string;
  /** The emails that were updated or destroyed; null if nothing that we hold can be trusted. */
  changedIds: string[] | null;
}

export async function loadEmails(ids: string[], signal?: AbortSignal): Promise<Email[]> {
  const emails: Email[] = [];
  for (let start = 0; start < ids.length; start += PER_CALL) {
    const args = { ids: ids.slice(start, start + PER_CALL), properties: PROPERTIES };
    emails.push(...(await call<{ list: Email[] }>('Email/get', args, signal)).list);
  }
  return emails;
}

/** What happened since the cursor (RFC 8620 §5.2). After very much, starting afresh is the quicker way to catch up. */
export async function loadChanges(cursor: string | undefined): Promise<Changes> {
  type Result = { newState: string; hasMoreChanges: boolean; updated: string[]; destroyed: string[] };
  try {
    const args = { sinceState: cursor, maxChanges: MAX_CHANGES };
    const result = cursor === undefined ? undefined : await call<Result>('Email/changes', args);
    if (result && !result.hasMoreChanges)
      return { cursor: result.newState, changedIds: [...result.updated, ...result.destroyed] };
  } catch (error) {
    if (!(error instanceof ServerError && error.details.type === 'cannotCalculateChanges')) throw error;
  }
  return { cursor: (await call<{ state: string }>('Email/get', { ids: [] })).state, changedIds: null };
}
