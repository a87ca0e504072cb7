import { emailIds, pageThreads, threadIds } from '@postern/mailstore';
import { parseQuery } from '@postern/search';
import { z } from 'zod';
import { describeThreads, pageToken, splitPage, threadList, threadSummary } from '../mail/thread-list.ts';
import { route } from '../route.ts';
import { historyIdOf, pageSize } from '../values.ts';

const marked = z.string().nullable();
const match = z.object({
  messageId: z.string().describe("The thread's newest message that matches"),
  subject: marked.describe('HTML with <mark> around the matches; null if it has none'),
  snippet: marked.describe('The same for a stretch of the body'),
});

export const searchThreads = route({
  method: 'GET',
  path: '/v1/search',
  summary: 'Find threads, newest first',
  description: 'The sender, snippet and time are those of the newest message that matches.',
  needs: 'read',
  query: {
    q: z.string().describe('Such as `from:ann "sales report" -is:read`. Spam and trash need `in:`.'),
    limit: pageSize(50, 500),
    pageToken: pageToken.optional(),
  },
  response: threadList.extend({ threads: z.array(threadSummary.extend({ match })) }),
  errors: { 400: 'The query cannot be understood; `detail` names the place.', 503: 'The index is being rebuilt.' },
  async run(call, { query }) {
    const { api, account, reader } = call;
    const [state, mailboxes] = await Promise.all([reader.state(), reader.mailboxes()]);
    const filter = parseQuery(query.q, { mailboxes, now: Date.now() });
    const found = await pageThreads(
      reader,
      await api.search.resolve(account, filter),
      query.pageToken,
      query.limit + 1,
    );
    const { page, nextPageToken } = splitPage(found, query.limit);

    const keys = page.map(({ key }) => key);
    const [threads, snippets] = await Promise.all([
      describeThreads(call, page),
      api.search.snippets(account, keys, filter),
    ]);
    const matches = new Map(
      snippets.map(({ email, snippet }) => [
        threadIds.format(account.id, email.threadId),
        { messageId: emailIds.format(account.id, email), subject: snippet.subject, snippet: snippet.preview },
      ]),
    );
    return {
      threads: threads.flatMap((thread) => {
        const itsMatch = matches.get(thread.threadId);
        return itsMatch ? { ...thread, match: itsMatch } : [];
      }),
      nextPageToken,
      historyId: historyIdOf(state),
    };
  },
});
