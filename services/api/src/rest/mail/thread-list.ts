/** How a page of threads is shown, by a listing or a search. */
import { type EmailRef, overviewThreads, threadIds, type ThreadPlace } from '@postern/mailstore';
import { z } from 'zod';
import { formatUtcDate } from '../../jmap/values.ts';
import type { RestCall } from '../route.ts';
import { address, historyId, instant } from '../values.ts';
import { loadLabels } from './labels.ts';

export const threadSummary = z.object({
  threadId: z.string(),
  subject: z.string().describe('Of the first message'),
  snippet: z.string(),
  from: address.nullable(),
  messageCount: z.int(),
  labels: z.array(z.string()).describe('Those of any of its messages'),
  lastActivity: instant,
});

export const threadList = z.object({
  threads: z.array(threadSummary),
  nextPageToken: z.string().nullable().describe('Null on the last page'),
  historyId,
});

export const pageToken = z
  .string()
  .regex(/^-?\d{1,15}_\d{1,15}$/, 'Use the nextPageToken of the page before')
  .transform((token): ThreadPlace => {
    const [receivedAt = 0, key = 0] = token.split('_').map(Number);
    return { receivedAt, key };
  });

/** `found` holds one more than `limit` if another page follows. */
export function splitPage<Found extends ThreadPlace>(found: Found[], limit: number) {
  const page = found.slice(0, limit);
  const last = found.length > limit ? page.at(-1) : undefined;
  return { page, nextPageToken: last ? `${last.receivedAt}_${last.key}` : null };
}

/** Each email stands for its thread, and gives it its sender, snippet and time. One that has gone is left out. */
export async function describeThreads(
  call: Pick<RestCall, 'account' | 'reader'>,
  emails: EmailRef[],
): Promise<z.output<typeof threadSummary>[]> {
  const [labels, overviews] = await Promise.all([loadLabels(call), overviewThreads(call.reader, emails)]);
  return overviews.map((thread) => ({
    threadId: threadIds.format(call.account.id, thread.threadId),
    subject: thread.subject ?? '',
    snippet: thread.preview,
    from: thread.from,
    messageCount: thread.members.length,
    labels: [...new Set(thread.members.flatMap((member) => labels.idsOn(member)))],
    lastActivity: formatUtcDate(thread.receivedAt),
  }));
}
