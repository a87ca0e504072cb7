import { percentile, rounded } from '../figures.ts';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';
import { peakMemoryDuring } from '../servers/processes.ts';

/** The start and the end of a run are each the median of this many rounds. */
const COMPARED_ROUNDS = 3;
const SAMPLE_MS = 3000;

export const scenario: Scenario = {
  about: "Postern's rate and memory, round after round, as many accounts fill",
  onRequest: true,
  flags: {
    ...LOAD_FLAGS,
    messages: { default: 20_000, about: 'how many a round sends' },
    users: { default: 10_000, about: 'how many accounts they go to' },
    minutes: { default: 30, about: 'how long the load lasts' },
    seconds: { default: 7200, about: 'gives up after this long' },
  },

  async run(bench) {
    const load = loadFromFlags(bench);
    await using server = await bench.start('postern', bench.number('users'));
    const end = Date.now() + bench.number('minutes') * 60_000;
    const rates: number[] = [];
    const peaks: number[] = [];

    // Each round gives the same mail to other users, so none of it is a resend.
    for (let round = 0; Date.now() < end; round++) {
      const timeRound = async () => {
        const { searchable } = await deliver(server, { ...load, firstUser: round, search: true });
        rates.push(Math.round((load.mail.length * 1000) / searchable));
      };
      const peak = await peakMemoryDuring(server, timeRound, SAMPLE_MS);
      peaks.push(peak);
      console.log(`${(round + 1) * load.mail.length} stored: ${rates.at(-1)} searchable/s, at most ${peak} MB`);
    }
    console.log(
      `at the end, the rate is ${shareOfStart(rates)}% and the memory ${shareOfStart(peaks)}% of the start's`,
    );
  },
};

function shareOfStart(values: number[]): number {
  const [start, end] = [values.slice(0, COMPARED_ROUNDS), values.slice(-COMPARED_ROUNDS)];
  return rounded((100 * percentile(end, 0.5)) / percentile(start, 0.5));
}
