import { join } from 'node:path';
import { fill } from '../load/fill.ts';
import { multiply } from '../load/multiply.ts';
import type { Scenario } from '../scenario.ts';
import { command } from '../servers/postern.ts';
import { addressOf, PASSWORD, type Server } from '../servers/server.ts';
import { COMMON_WORDS, medianTimes, printTimes, RARE_WORDS, type Task } from '../time-calls.ts';

const PAGE = 50;
const DEEP_PAGE = 10;

interface ThreadList {
  threads: { threadId: string }[];
  nextPageToken: string | null;
  historyId: string;
}

export const scenario: Scenario = {
  about: "the median times of Postern's /v1 calls, in a small mailbox and in one ten times as large",
  onRequest: true,
  flags: {
    messages: { default: 3000, about: 'how many the smaller mailbox holds' },
    runs: { default: 20, about: 'how often each call is timed' },
  },

  async run(bench) {
    if (!bench.servers.includes('postern')) return;
    await using server = await bench.start('postern', 1);
    await fill(bench, server, bench.number('messages'));
    const small = await medianTimes(await tasksOf(server), bench.number('runs'));
    await multiply(join(server.directory, 'data'), 10);
    await command(server, 'reindex');
    const large = await medianTimes(await tasksOf(server), bench.number('runs'));
    printTimes({ postern: small, 'postern × 10': large });
  },
};

async function tasksOf(server: Server): Promise<Record<string, Task>> {
  const call = callerOf(server);
  const inbox = await call<ThreadList>('/threads?label=INBOX');
  if (inbox.threads.length < PAGE) throw new Error(`The inbox lists ${inbox.threads.length} threads of ${PAGE}.`);
  let deep = inbox;
  for (let page = 2; page < DEEP_PAGE; page++)
    deep = await call(`/threads?label=INBOX&pageToken=${deep.nextPageToken}`);

  const threadIds = inbox.threads.map(({ threadId }) => threadId);
  const threads = await Promise.all(threadIds.map((id) => call<{ messages: { id: string }[] }>(`/threads/${id}`)));
  const ids = threads.flatMap(({ messages }) => messages.map(({ id }) => id)).slice(0, PAGE);
  const pick = (items: string[], run: number): string => items[run % items.length] ?? '';
  const toggle = (label: string, changed: string[], run: number) =>
    call('/messages:batchModify', { ids: changed, [run % 2 === 0 ? 'addLabels' : 'removeLabels']: [label] });

  return {
    inbox: () => call('/threads?label=INBOX'),
    'deep page': () => call(`/threads?label=INBOX&pageToken=${deep.nextPageToken}`),
    'all mail': () => call('/threads'),
    starred: () => call('/threads?label=STARRED'),
    thread: (run) => call(`/threads/${pick(threadIds, run)}`),
    'rare word': (run) => call(`/search?q=${pick(RARE_WORDS, run)}`),
    'common word': (run) => call(`/search?q=${pick(COMMON_WORDS, run)}`),
    'star 50': (run) => toggle('STARRED', ids, run),
    'read, labels': (run) => toggle('UNREAD', ids.slice(0, 1), run).then(() => call('/labels')),
    history: () => call(`/history?since=${inbox.historyId}`),
    send: (run) => call('/messages:send', { to: addressOf(0), subject: `Note ${run}`, bodyText: 'See you at noon.' }),
  };
}

/** A call with a body is a POST. */
function callerOf({ ports }: Server) {
  const headers = { authorization: `Basic ${btoa(`${addressOf(0)}:${PASSWORD}`)}`, 'content-type': 'application/json' };
  return async <Result>(path: string, body?: object): Promise<Result> => {
    const posting = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${ports.http}/v1${path}`, { headers, ...posting });
    if (!response.ok) throw new Error(`/v1${path}: ${response.status} ${await response.text()}`);
    return (await response.json()) as Result;
  };
}
