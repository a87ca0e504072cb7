import { execFileSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { join } from 'node:path';
import { connectJmap } from '../clients/jmap.ts';
import { readPage } from '../clients/read-page.ts';
import { percentile, rounded } from '../figures.ts';
import { fill } from '../load/fill.ts';
import { multiply } from '../load/multiply.ts';
import type { Scenario } from '../scenario.ts';
import { command } from '../servers/postern.ts';
import { addressOf, type Server } from '../servers/server.ts';
import { COMMON_WORDS, RARE_WORDS } from '../time-calls.ts';

/** The rest are copies of these. */
const DELIVERED = 20_000;
const COLD_QUERIES = ['list', 'perl', '"of the"'];
const QUERIES = {
  'rare word': RARE_WORDS,
  'common word': COMMON_WORDS,
  'two words': ['linux kernel', 'spam filter', 'free software', 'people like'],
  phrase: ['"mailing list"', '"open source"', '"of the"', '"thanks in advance"'],
  operators: ['from:writer7', 'subject:spam -razor', 'perl OR python', 'time is:unread', 'list newer_than:1d'],
  'no text': ['is:unread', 'is:starred', 'has:attachment', 'larger:1M'],
};

export const scenario: Scenario = {
  about: 'the first page of a search, with its total, in one very large mailbox of Postern',
  onRequest: true,
  flags: {
    messages: { default: 500_000, about: `how many the mailbox holds, in steps of ${DELIVERED}` },
    runs: { default: 20, about: 'how often each kind of query is timed' },
    seconds: { default: 3000, about: 'gives up after this long' },
  },

  async run(bench) {
    await using server = await bench.start('postern', 1);
    const times = Math.ceil(bench.number('messages') / DELIVERED);
    await fill(bench, server, DELIVERED);
    await multiply(join(server.directory, 'data'), times);
    const started = performance.now();
    await command(server, 'reindex');
    console.log(
      `postern reindex: ${Math.round((times * DELIVERED * 1000) / (performance.now() - started))} messages/s`,
    );

    for (const query of COLD_QUERIES) {
      await makeCold(server);
      const [ms = 0] = await timeQueries(server, [query], 1);
      console.log(`${query}, as the first call after a start: ${rounded(ms)} ms`);
    }
    const table: Record<string, object> = {};
    for (const [kind, queries] of Object.entries(QUERIES)) {
      const taken = await timeQueries(server, queries, bench.number('runs'));
      table[kind] = { 'p50 ms': percentile(taken, 0.5), 'p99 ms': percentile(taken, 0.99) };
    }
    console.table(table);
  },
};

/** The server knows nothing, and the index is not in the kernel's cache. */
async function makeCold(server: Server): Promise<void> {
  await server.restart?.();
  for (const file of globSync(join(server.directory, 'data/search/*.sqlite'))) {
    execFileSync('dd', [`of=${file}`, 'oflag=nocache', 'conv=notrunc,fdatasync', 'count=0', 'status=none']);
  }
}

async function timeQueries(server: Server, queries: string[], runs: number): Promise<number[]> {
  const client = await connectJmap(server.ports.http, addressOf(0));
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await readPage(client, { query: queries[run % queries.length] });
    times.push(performance.now() - started);
  }
  return times;
}
