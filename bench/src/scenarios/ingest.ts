import { percentile, printRatios, type Table } from '../figures.ts';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';

export const scenario: Scenario = {
  about: 'signed mail by SMTP, timed until it is accepted and until it is in the mailbox',
  flags: { ...LOAD_FLAGS, search: { default: false, about: 'also until search finds it, where there is an index' } },

  async run(bench) {
    const load = loadFromFlags(bench);
    const bytes = load.mail.reduce((sum, { data }) => sum + data.length, 0);
    const rate = (ms: number): number => Math.round((load.mail.length * 1000) / ms);
    console.log(`${load.mail.length} messages with a mean of ${Math.round(bytes / load.mail.length)} bytes`);

    const table: Table = {};
    for (const name of bench.servers) {
      await using server = await bench.start(name, bench.number('users'));
      const search = bench.isOn('search') && name !== 'dovecot';
      const timings = await deliver(server, { ...load, search });
      table[name] = {
        'accepted/s': rate(timings.accepted),
        'delivered/s': rate(timings.delivered),
        ...(search && { 'searchable/s': rate(timings.searchable) }),
        'reply p50 ms': percentile(timings.replies, 0.5),
        'reply p99 ms': percentile(timings.replies, 0.99),
      };
    }
    console.table(table);
    printRatios(table, 'delivered/s');
    printRatios(table, 'searchable/s');
  },
};
