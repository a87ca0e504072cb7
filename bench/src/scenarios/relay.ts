import { printRatios, type Table } from '../figures.ts';
import { relay, RELAY_FLAGS, startRelay } from '../load/relay.ts';
import { startSink } from '../load/sink.ts';
import type { Scenario } from '../scenario.ts';

export const scenario: Scenario = {
  about: "users' mail, signed with RSA-2048 and relayed to one sink, beside Postfix with OpenDKIM",
  flags: RELAY_FLAGS,

  async run(bench) {
    using sink = await startSink(/^DKIM-Signature: .* d=example\.test;/ms);
    const table: Table = {};
    const hasPeers = bench.servers.some((name) => name !== 'postern');
    for (const name of hasPeers ? (['postern', 'opendkim'] as const) : (['postern'] as const)) {
      await using server = await (name === 'postern'
        ? startRelay(bench, sink.port)
        : bench.start(name, 1, { SINK_PORT: String(sink.port) }));
      table[name] = { 'cold/s': await relay(bench, server, sink), 'warm/s': await relay(bench, server, sink) };
    }
    console.table(table);
    printRatios(table, 'cold/s');
    printRatios(table, 'warm/s');
  },
};
