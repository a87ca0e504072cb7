import { relay, RELAY_FLAGS, startRelay } from '../load/relay.ts';
import { startSink } from '../load/sink.ts';
import type { Scenario } from '../scenario.ts';
import { command } from '../servers/postern.ts';

export const scenario: Scenario = {
  about: 'Postfix takes our mail, and OpenDKIM verifies every signature',
  flags: RELAY_FLAGS,
  onRequest: true,

  async run(bench) {
    using sink = await startSink(/^Authentication-Results: [^;]*;\s+dkim=pass\b/m);
    await using postern = await startRelay(bench, sink.port);
    const [key] = JSON.parse(await command(postern, 'dkim', 'list', 'example.test', '--json')) as Record<
      string,
      string
    >[];
    const env = { SINK_PORT: String(sink.port), DKIM_NAME: key?.name ?? '', DKIM_RECORD: key?.value ?? '' };
    await using postfix = await bench.start('opendkim', 1, env);
    await command(postern, 'route', 'add', '*.far.test', `smtp://127.0.0.1:${postfix.ports.smtp}`);

    await relay(bench, postern, sink);
    console.log(`${bench.number('messages')} messages arrived with dkim=pass.`);
  },
};
