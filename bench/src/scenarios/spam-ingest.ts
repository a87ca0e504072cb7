import { percentile, rounded } from '../figures.ts';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';
import { cpuTimeOf } from '../servers/processes.ts';
import { trainPostern, usualExamples } from '../spam/filters.ts';

export const scenario: Scenario = {
  about: "Postern's ingest with a model that is trained on the corpus, against the same without",
  flags: { ...LOAD_FLAGS, rounds: { default: 3, about: 'runs of each kind, in turn on one server, after a warm-up' } },
  onRequest: true,

  async run(bench) {
    await using server = await bench.start('postern', bench.number('users'));
    const examples = usualExamples(bench.text('seed'));

    /** Timed until search has caught up, so that no run pays for the indexing of the one before. */
    async function rateWith(kind: 'trained' | 'untrained'): Promise<number> {
      await trainPostern(server, kind === 'trained' ? examples : []);
      const load = loadFromFlags(bench);
      const cpuBefore = await cpuTimeOf(server);
      const { searchable } = await deliver(server, { ...load, search: true });
      const cpu = Math.round(((await cpuTimeOf(server)) - cpuBefore) / load.mail.length);
      const rate = Math.round((load.mail.length * 1000) / searchable);
      console.log(`${kind}: ${rate} searchable/s, ${cpu} µs of CPU a message`);
      return rate;
    }

    await rateWith('trained');
    const shares: number[] = [];
    for (let round = 0; round < bench.number('rounds'); round++) {
      const untrained = await rateWith('untrained');
      shares.push((await rateWith('trained')) / untrained);
    }
    console.log(`trained is ${rounded(100 * percentile(shares, 0.5))}% of untrained, as the median of the rounds`);
  },
};
