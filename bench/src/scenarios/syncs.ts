import { rounded, type Table } from '../figures.ts';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Scenario } from '../scenario.ts';
import { syncsDuring } from '../servers/processes.ts';

/** Apart from `ingest` because strace slows a server down. That also makes a group commit's batches larger. */
export const scenario: Scenario = {
  about: 'calls of fsync and its kin for each delivered message, counted by strace',
  flags: { ...LOAD_FLAGS, messages: { ...LOAD_FLAGS.messages, default: 1000 } },

  async run(bench) {
    const load = loadFromFlags(bench);
    const table: Table = {};
    for (const name of bench.servers) {
      await using server = await bench.start(name, bench.number('users'));
      const syncs = await syncsDuring(server, () => deliver(server, load));
      table[name] = { syncs, 'per message': rounded(syncs / load.mail.length) };
    }
    console.table(table);
  },
};
