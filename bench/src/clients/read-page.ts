import type { JmapClient } from './jmap.ts';

export const PAGE = 50;
const LISTED = [
  'threadId',
  'mailboxIds',
  'keywords',
  'from',
  'subject',
  'receivedAt',
  'size',
  'preview',
  'hasAttachment',
];

/** The newest email of each thread, what a list shows of it, and its thread. */
export function readPage(client: JmapClient, filter: object, position = 0) {
  const sort = [{ property: 'receivedAt', isAscending: false }];
  return client.call<[{ ids: string[] }, { state: string }]>(
    ['Email/query', { filter, sort, collapseThreads: true, position, limit: PAGE, calculateTotal: true }],
    ['Email/get', { '#ids': { resultOf: '0', name: 'Email/query', path: '/ids' }, properties: LISTED }],
    ['Thread/get', { '#ids': { resultOf: '1', name: 'Email/get', path: '/list/*/threadId' } }],
  );
}
