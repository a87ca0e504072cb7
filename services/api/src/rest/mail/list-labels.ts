import { countEmails, type Counts, type Mailbox } from '@postern/mailstore';
import { z } from 'zod';
import { route } from '../route.ts';
import { historyId, historyIdOf } from '../values.ts';
import { countUnread } from './count-unread.ts';
import { type Labels, loadLabels } from './labels.ts';

export const label = z.object({
  id: z.string(),
  name: z.string().describe('With its parents, as in Work/2020'),
  type: z.enum(['system', 'user']),
  color: z.string().nullable(),
  total: z.int().describe('Messages'),
  unread: z.int(),
  totalThreads: z.int(),
  unreadThreads: z.int(),
});

export const listLabels = route({
  method: 'GET',
  path: '/v1/labels',
  summary: 'List labels with their counts',
  needs: 'read',
  response: z.object({ labels: z.array(label), historyId }),
  async run(call) {
    const state = await call.reader.state();
    const labels = await loadLabels(call);
    const counted = {
      UNREAD: await countUnread(call.reader, state, labels.filterOf('UNREAD')),
      STARRED: await countEmails(call.reader, labels.filterOf('STARRED')),
    };

    const ofKeywords = Object.entries(counted).map(([id, counts]) => ({
      id,
      name: id.charAt(0) + id.slice(1).toLowerCase(),
      type: 'system' as const,
      color: null,
      ...describeCounts(counts),
    }));
    const ofMailboxes = [...labels.mailboxes.values()].map((mailbox) => describeLabel(labels, mailbox));
    return { labels: [...ofMailboxes, ...ofKeywords], historyId: historyIdOf(state) };
  },
});

export function describeLabel(labels: Labels, mailbox: Mailbox): z.output<typeof label> {
  return {
    id: labels.idOf(mailbox.id),
    name: labels.nameOf(mailbox),
    type: labels.isSystem(mailbox) ? 'system' : 'user',
    color: mailbox.color,
    ...describeCounts(mailbox),
  };
}

function describeCounts({ totalEmails, unreadEmails, totalThreads, unreadThreads }: Counts) {
  return { total: totalEmails, unread: unreadEmails, totalThreads, unreadThreads };
}
