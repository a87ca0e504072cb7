import { pageThreads } from '@postern/mailstore';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { historyIdOf, pageSize } from '../values.ts';
import { loadLabels } from './labels.ts';
import { describeThreads, pageToken, splitPage, threadList } from './thread-list.ts';

export const listThreads = route({
  method: 'GET',
  path: '/v1/threads',
  summary: 'List threads, newest first',
  description: 'The sender, snippet and time are those of the newest message that has the label.',
  needs: 'read',
  query: {
    label: z.string().optional().describe('An id or a name; by default all mail but spam and trash'),
    limit: pageSize(50, 500),
    pageToken: pageToken.optional(),
  },
  response: threadList,
  errors: { 404: 'There is no such label.' },
  async run(call, { query }) {
    const [state, labels] = await Promise.all([call.reader.state(), loadLabels(call)]);
    const label = query.label === undefined ? undefined : labels.find(query.label);
    if (query.label !== undefined && !label) throw new Problem(404, 'There is no such label. See GET /v1/labels.');

    const found = await pageThreads(call.reader, labels.filterOf(label), query.pageToken, query.limit + 1);
    const { page, nextPageToken } = splitPage(found, query.limit);
    return {
      threads: await describeThreads(call, page),
      nextPageToken,
      historyId: historyIdOf(state),
    };
  },
});
