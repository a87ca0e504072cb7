import { connectImap, type ImapClient } from '../clients/imap.ts';
import { fill } from '../load/fill.ts';
import type { Scenario } from '../scenario.ts';
import { memoryOf } from '../servers/processes.ts';
import { addressOf, type Server } from '../servers/server.ts';
import { COMMON_WORDS, type Medians, medianTimes, printTimes, RARE_WORDS, type Task } from '../time-calls.ts';

const CONNECTING_AT_ONCE = 50;

export const scenario: Scenario = {
  about: "the median times of an IMAP client's daily calls, a first sync, and Postern's memory with idle connections",
  onRequest: true,
  flags: {
    messages: { default: 20_000, about: 'how many the mailbox holds' },
    runs: { default: 20, about: 'how often each call is timed' },
    idle: { default: 10_000, about: 'how many connections idle at once' },
  },

  async run(bench) {
    const messages = bench.number('messages');
    const table: Record<string, Medians> = {};
    for (const name of bench.servers) {
      await using server = await bench.start(name, 1);
      await fill(bench, server, messages);
      using client = await openInbox(server);
      table[name] = {
        ...(await medianTimes(tasksOf(client, messages), bench.number('runs'))),
        ...(await medianTimes({ 'all messages': () => client.drain('UID FETCH 1:* (FLAGS BODY.PEEK[])') }, 1)),
      };
      if (name === 'postern') await weighIdleConnections(server, bench.number('idle'));
    }
    printTimes(table);
  },
};

function tasksOf(client: ImapClient, last: number): Record<string, Task> {
  const search = (words: string[]) => (run: number) => client.command(`UID SEARCH TEXT ${words[run % words.length]}`);
  return {
    select: () => client.command('SELECT INBOX'),
    page: () => client.command(`FETCH ${last - 49}:* (UID FLAGS ENVELOPE BODYSTRUCTURE RFC822.SIZE)`),
    'new page': (run) => client.command(`FETCH ${50 * run + 1}:${50 * run + 50} (ENVELOPE BODYSTRUCTURE)`),
    open: (run) => client.command(`FETCH ${last - 2 * run} BODY.PEEK[]`),
    'rare word': search(RARE_WORDS),
    'common word': search(COMMON_WORDS),
    flag: (run) => client.command(`STORE ${last - (run >> 1)} ${run % 2 === 0 ? '+' : '-'}FLAGS (\\Flagged)`),
  };
}

async function weighIdleConnections(server: Server, count: number): Promise<void> {
  using open = new DisposableStack();
  const before = await memoryOf(server);
  let left = count;
  async function keepConnecting(): Promise<void> {
    while (left-- > 0) await open.use(await openInbox(server)).idle();
  }
  await Promise.all(Array.from({ length: CONNECTING_AT_ONCE }, keepConnecting));
  console.log(`postern: ${before} MB before, and ${await memoryOf(server)} MB with ${count} idle connections`);
}

async function openInbox(server: Server): Promise<ImapClient> {
  const client = await connectImap(server.ports.imap, addressOf(0));
  await client.command('SELECT INBOX');
  return client;
}
