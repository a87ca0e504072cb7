import { setTimeout as sleep } from 'node:timers/promises';
import { connectJmap } from '../clients/jmap.ts';
import { readPage } from '../clients/read-page.ts';
import { percentile, rounded } from '../figures.ts';
import { fill } from '../load/fill.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf } from '../servers/server.ts';

/** Longer than the index thread lives without work. */
const COOLING_MS = 125_000;

const QUERIES = {
  'rare word': [
    'sourceforge',
    'perl',
    'kernel',
    'dublin',
    'razor',
    'mozilla',
    'copyright',
    'python',
    'apache',
    'debian',
  ],
  'common word': ['list', 'mail', 'time', 'people', 'like'],
  'two words': ['linux kernel', 'spam filter', 'free software', 'people like'],
  phrase: ['"mailing list"', '"open source"', '"of the"', '"thanks in advance"'],
  operators: ['from:writer7', 'subject:spam -razor', 'perl OR python', 'time is:unread', 'list newer_than:1d'],
};

export const scenario: Scenario = {
  about: 'the first page of a search, with its total, in one very large mailbox of Postern (needs --seconds 3000)',
  onRequest: true,
  flags: {
    messages: { default: 500_000, about: 'how many the mailbox holds' },
    runs: { default: 20, about: 'how often each kind of query is timed' },
  },

  async run(bench) {
    await using server = await bench.start('postern', 1);
    await fill(bench, server, bench.number('messages'));
    await sleep(COOLING_MS);
    const client = await connectJmap(server.ports.http, addressOf(0));
    async function time(query: string): Promise<number> {
      const started = performance.now();
      await readPage(client, { query });
      return performance.now() - started;
    }

    console.log(`A common word with the index closed: ${rounded(await time('list'))} ms`);
    const table: Record<string, object> = {};
    for (const [kind, queries] of Object.entries(QUERIES)) {
      const times: number[] = [];
      for (let run = 0; run < bench.number('runs'); run++) times.push(await time(queries[run % queries.length] ?? ''));
      table[kind] = { 'p50 ms': percentile(times, 0.5), 'p99 ms': percentile(times, 0.99) };
    }
    console.table(table);
  },
};
