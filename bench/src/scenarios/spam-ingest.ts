import { percentile, rounded } from '../figures.ts';
import { readCorpus } from '../load/corpus.ts';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';
import { trainPostern } from '../spam/filters.ts';

export const scenario: Scenario = {
  about: "Postern's ingest with a model that is trained on the corpus, against the same without",
  flags: { ...LOAD_FLAGS, rounds: { default: 3, about: 'fresh servers of each kind, in turn' } },
  onRequest: true,

  async run(bench) {
    const load = loadFromFlags(bench);
    const rates = { untrained: new Array<number>(), trained: new Array<number>() };
    for (let round = 0; round < bench.number('rounds'); round++) {
      for (const kind of ['untrained', 'trained'] as const) {
        await using server = await bench.start('postern', bench.number('users'));
        if (kind === 'trained') await trainPostern(server, readCorpus(bench.text('seed')));
        const { delivered } = await deliver(server, load);
        rates[kind].push(Math.round((load.mail.length * 1000) / delivered));
      }
    }
    console.table(rates);
    const kept = percentile(rates.trained, 0.5) / percentile(rates.untrained, 0.5);
    console.log(`delivered/s: trained is ${rounded(100 * kept)}% of untrained, by their medians`);
  },
};
