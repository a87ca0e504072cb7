import { type Call, jmap, resultOf } from '../server/jmap.ts';
import type { Email, Thread } from '../server/types.ts';
import type { Row } from './store.ts';
import type { View } from './views.ts';

export const PAGE_ROWS = 50;

export interface Page {
  position: number;
  rows: Row[];
  threads: Thread[];
  /** Known only where it costs the server nothing, or where the page lies past the end. */
  total?: number;
}

type Snippet = { emailId: string; subject: string | null; preview: string | null };
type Results = [
  { ids: string[]; total?: number },
  { list: Pick<Email, 'id' | 'threadId'>[] },
  { list: Thread[] },
  { list: Snippet[] }?,
];

export async function loadPage(view: View, position: number, signal: AbortSignal): Promise<Page> {
  const page = await queryPage(view, { position }, signal);
  if (page.rows.length === PAGE_ROWS) return page;
  const isPastEnd = page.rows.length === 0 && position > 0;
  return isPastEnd
    ? queryPage(view, { position, calculateTotal: true }, signal)
    : { ...page, total: position + page.rows.length };
}

export async function queryPage(
  { filter, query }: Pick<View, 'filter' | 'query'>,
  window: { position: number; limit?: number; calculateTotal?: boolean },
  signal?: AbortSignal,
): Promise<Page> {
  const sort = [{ property: 'receivedAt', isAscending: false }];
  const snippetCall: Call = ['SearchSnippet/get', { filter, '#emailIds': resultOf(0, 'Email/query', '/ids') }];
  const [{ ids, total }, emails, threads, snippets] = await jmap<Results>(
    [
      ['Email/query', { filter, sort, collapseThreads: true, limit: PAGE_ROWS, ...window }],
      ['Email/get', { '#ids': resultOf(0, 'Email/query', '/ids'), properties: ['threadId'] }],
      ['Thread/get', { '#ids': resultOf(1, 'Email/get', '/list/*/threadId') }],
      ...(query ? [snippetCall] : []),
    ],
    signal,
  );
  const threadIds = new Map(emails.list.map(({ id, threadId }) => [id, threadId]));
  const marks = new Map(snippets?.list.map((snippet) => [snippet.emailId, snippet]));
  const rows = ids.map((emailId) => ({ emailId, threadId: threadIds.get(emailId) ?? '', marked: marks.get(emailId) }));
  return { position: window.position, rows, threads: threads.list, total };
}
