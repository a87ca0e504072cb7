import { join } from 'node:path';
import { connectJmap, type JmapClient, mailboxWithRole } from '../clients/jmap.ts';
import { PAGE, readPage } from '../clients/read-page.ts';
import { fill } from '../load/fill.ts';
import { multiply } from '../load/multiply.ts';
import { COMMON_WORDS, type Medians, medianTimes, printTimes, RARE_WORDS, type Task } from '../time-calls.ts';
import type { Scenario } from '../scenario.ts';
import { command } from '../servers/postern.ts';
import { addressOf, type Server } from '../servers/server.ts';

export const scenario: Scenario = {
  about: "the median times of a JMAP client's daily calls, in one large mailbox",
  onRequest: true,
  flags: {
    messages: { default: 20_000, about: 'how many the mailbox holds' },
    runs: { default: 20, about: 'how often each call is timed' },
    tenfold: { default: false, about: 'also times Postern with ten times as many messages' },
  },

  async run(bench) {
    const messages = bench.number('messages');
    const table: Record<string, Medians> = {};
    for (const name of bench.servers.filter((each) => each !== 'dovecot')) {
      await using server = await bench.start(name, 1);
      await fill(bench, server, messages);
      table[name] = await timeCalls(server, bench.number('runs'));
      if (name !== 'postern' || !bench.isOn('tenfold')) continue;
      await multiply(join(server.directory, 'data'), 10);
      await command(server, 'reindex');
      table['postern × 10'] = await timeCalls(server, bench.number('runs'));
    }
    printTimes(table);
  },
};

async function timeCalls(server: Server, runs: number): Promise<Medians> {
  return medianTimes(await tasksOf(await connectJmap(server.ports.http, addressOf(0))), runs);
}

async function tasksOf(client: JmapClient): Promise<Record<string, Task>> {
  const inbox = { inMailbox: await mailboxWithRole(client, 'inbox') };
  const [{ ids }, { state }] = await readPage(client, inbox);
  if (ids.length < PAGE) throw new Error(`The inbox lists ${ids.length} threads, and a page is ${PAGE}.`);
  const pick = (items: string[], run: number): string => items[run % items.length] ?? '';

  return {
    page: () => readPage(client, inbox),
    'deep page': (run) => readPage(client, inbox, 1000 + run * PAGE),
    mailboxes: () => client.call(['Mailbox/get', {}]),
    open: (run) => client.call(['Email/get', { ids: [pick(ids, run)], fetchAllBodyValues: true }]),
    'rare word': (run) => readPage(client, { text: pick(RARE_WORDS, run) }),
    'common word': (run) => readPage(client, { text: pick(COMMON_WORDS, run) }),
    async 'flag, page'(run) {
      const patch = { 'keywords/$flagged': run % 2 === 0 || null };
      await client.call(['Email/set', { update: { [pick(ids, run >> 1)]: patch } }]);
      await readPage(client, inbox);
    },
    changes: () => client.call(['Email/changes', { sinceState: state }]),
  };
}
