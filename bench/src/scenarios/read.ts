import { connectJmap, type JmapClient } from '../clients/jmap.ts';
import { PAGE, readPage } from '../clients/read-page.ts';
import { percentile, rounded } from '../figures.ts';
import { fill } from '../load/fill.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf, type Server } from '../servers/server.ts';

type Task = (run: number) => Promise<unknown>;
type Medians = Record<string, number>;

const RARE_WORDS = 'sourceforge perl kernel dublin razor mozilla copyright python apache debian'.split(' ');
const COMMON_WORDS = 'list mail time people like'.split(' ');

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
      await fill(bench, server, 9 * messages);
      table['postern × 10'] = await timeCalls(server, bench.number('runs'));
    }
    console.table(table);

    const { postern = {}, ...others } = table;
    const ratios = (medians: Medians): Medians =>
      Object.fromEntries(
        Object.entries(medians).map(([task, ms]) => [task, rounded(ms / (postern[task] ?? Number.NaN))]),
      );
    if (!table.postern || Object.keys(others).length === 0) return;
    console.log("As a multiple of Postern's time:");
    console.table(Object.fromEntries(Object.entries(others).map(([name, medians]) => [name, ratios(medians)])));
  },
};

async function timeCalls(server: Server, runs: number): Promise<Medians> {
  const medians: Medians = {};
  for (const [name, task] of Object.entries(await tasksOf(await connectJmap(server.ports.http, addressOf(0))))) {
    const times: number[] = [];
    for (let run = 0; run < runs; run++) {
      const started = performance.now();
      await task(run);
      times.push(performance.now() - started);
    }
    medians[name] = percentile(times, 0.5);
  }
  return medians;
}

async function tasksOf(client: JmapClient): Promise<Record<string, Task>> {
  const [{ list }] = await client.call<[{ list: { id: string; role: string | null }[] }]>(['Mailbox/get', {}]);
  const inbox = { inMailbox: list.find(({ role }) => role === 'inbox')?.id };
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
