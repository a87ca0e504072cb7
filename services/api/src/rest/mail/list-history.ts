import { emailIds, formatState, type HistoryEntry, parseState, threadIds } from '@postern/mailstore';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { historyId, pageSize } from '../values.ts';
import { type Labels, loadLabels } from './labels.ts';

const ofMessage = { messageId: z.string(), threadId: z.string() };
const labelIds = z.array(z.string());

const change = z.discriminatedUnion('type', [
  z.object({ type: z.literal('messageAdded'), ...ofMessage, labels: labelIds }),
  z.object({ type: z.literal('messageDeleted'), ...ofMessage }),
  z.object({ type: z.literal('labelsChanged'), ...ofMessage, added: labelIds, removed: labelIds }),
  z
    .object({ type: z.literal('threadsMerged'), threadId: z.string(), mergedThreadId: z.string() })
    .describe('mergedThreadId has gone into threadId. Its messages are also deleted, and added under new ids.'),
]);

type Change = z.output<typeof change>;

/** One call reads no more history than this, of which some may be no change to a message. */
const MAX_ENTRIES = 10_000;

const expired = () =>
  new Problem(404, 'That historyId has expired or is unknown. List the threads again for a new one.');

export const listHistory = route({
  method: 'GET',
  path: '/v1/history',
  summary: 'List the changes since a historyId, oldest first',
  needs: 'read',
  query: { since: z.string('Give the historyId of an earlier response'), limit: pageSize(100, 1000) },
  response: z.object({ changes: z.array(change), historyId, hasMore: z.boolean() }),
  errors: { 404: 'The historyId has expired, or is from before a restore.' },
  async run(call, { query: { since, limit } }) {
    const state = await call.reader.state();
    const start = parseState(state, since);
    if (!start) throw expired();
    const labels = await loadLabels(call);

    const changes: Change[] = [];
    let { historyId: at, offset } = start;
    const page = (hasMore: boolean) => ({ changes, historyId: formatState(state.epoch, at, offset), hasMore });
    while (at < state.historyId) {
      if (at - start.historyId >= MAX_ENTRIES) return page(true);
      const entries = await call.reader.history(at, Math.min(Math.max(limit + 1, 100), state.historyId - at));
      if (entries[0]?.id !== at + 1) throw expired();
      for (const entry of entries) {
        for (const each of changesIn(entry, call.account.id, labels).slice(offset)) {
          if (changes.length === limit) return page(true);
          changes.push(each);
          offset++;
        }
        [at, offset] = [entry.id, 0];
      }
    }
    return page(false);
  },
});

function changesIn({ type, action, objectId, detail }: HistoryEntry, accountId: number, labels: Labels): Change[] {
  if (type !== 'Email' || !detail) return [];
  const threadId = threadIds.format(accountId, detail.threadId);
  const message = { messageId: emailIds.format(accountId, { key: objectId, threadId: detail.threadId }), threadId };

  if (action === 'destroyed') {
    const deleted: Change = { type: 'messageDeleted', ...message };
    if (detail.mergedWith === undefined || detail.thread !== 'destroyed') return [deleted];
    const survivor = threadIds.format(accountId, detail.mergedWith);
    return [deleted, { type: 'threadsMerged', threadId: survivor, mergedThreadId: threadId }];
  }

  const labelsFor = (places: [number, number][] = [], keywords: string[] = [], unread: boolean) => [
    ...places.map(([mailboxId]) => labels.idOf(mailboxId)),
    ...(unread ? ['UNREAD'] : []),
    ...(keywords.includes('$flagged') ? ['STARRED'] : []),
  ];
  if (action === 'created') {
    const mailboxIds = (detail.entered ?? []).map(([mailboxId]) => mailboxId);
    return [{ type: 'messageAdded', ...message, labels: labels.idsOn({ mailboxIds, keywords: detail.set ?? [] }) }];
  }
  const added = labelsFor(detail.entered, detail.set, detail.isUnread === true);
  const removed = labelsFor(detail.left, detail.cleared, detail.isUnread === false);
  return added.length + removed.length > 0 ? [{ type: 'labelsChanged', ...message, added, removed }] : [];
}
