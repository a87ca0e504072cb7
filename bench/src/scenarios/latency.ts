import { setTimeout as sleep } from 'node:timers/promises';
import { connectJmap } from '../clients/jmap.ts';
import { connectSmtp } from '../clients/smtp.ts';
import { percentile, rounded } from '../figures.ts';
import { makeMail } from '../load/mail.ts';
import type { Scenario } from '../scenario.ts';
import { addressOf } from '../servers/server.ts';

/** Long enough for each message to find the server idle, and for the last one's events to have passed. */
const PAUSE_MS = 300;

export const scenario: Scenario = {
  about: "a lone message, from opening the SMTP connection to the event on Postern's EventSource",
  flags: { samples: { default: 30, about: 'how many lone messages' } },

  async run(bench) {
    if (!bench.servers.includes('postern')) return;
    const mail = makeMail(bench.text('seed'), bench.number('samples'));
    await using server = await bench.start('postern', 1);
    let pushed = Promise.withResolvers<number>();
    const jmap = await connectJmap(server.ports.http, addressOf(0));
    using _events = await jmap.listen(() => pushed.resolve(performance.now()));

    const times: number[] = [];
    for (const { from, data } of mail) {
      await sleep(PAUSE_MS);
      pushed = Promise.withResolvers();
      const started = performance.now();
      using smtp = await connectSmtp(server.ports.smtp);
      const reply = await smtp.send(from, addressOf(0), data);
      if (!reply.startsWith('250')) throw new Error(`Postern refused a message: ${reply}`);
      times.push((await pushed.promise) - started);
    }
    const first = rounded(times[0] ?? Number.NaN);
    console.table({ postern: { 'first ms': first, 'p50 ms': percentile(times, 0.5), 'max ms': percentile(times, 1) } });
  },
};
