import { setTimeout as sleep } from 'node:timers/promises';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import { makeMail } from '../load/mail.ts';
import type { Scenario } from '../scenario.ts';
import { memoryOf, peakMemoryDuring } from '../servers/processes.ts';

const SETTLE_MS = 5000;
/** Base64 makes a line of 78 bytes from 57. */
const DECODED_SHARE = 57 / 78;
const ROOM_FOR_TEXT = 100_000;

export const scenario: Scenario = {
  about: "PSS of Postern's whole process tree, PostgreSQL included, sampled every 100 ms",
  flags: {
    ...LOAD_FLAGS,
    large: { default: 20, about: 'how many large messages arrive at once' },
    'large-mb': { default: 50, about: 'their size' },
  },

  async run(bench) {
    if (!bench.servers.includes('postern')) return;
    const load = loadFromFlags(bench);
    const attachmentBytes = Math.floor((bench.number('large-mb') * 1e6 - ROOM_FOR_TEXT) * DECODED_SHARE);
    const large = makeMail(bench.text('seed'), bench.number('large'), () => attachmentBytes);
    const allAtOnce = { mail: large, connections: large.length, perConnection: 1 };

    await using server = await bench.start('postern', bench.number('users'));
    await sleep(SETTLE_MS);
    console.table({
      postern: {
        'idle MB': await memoryOf(server),
        'peak MB under load': await peakMemoryDuring(server, () => deliver(server, load)),
        'peak MB with large messages': await peakMemoryDuring(server, () => deliver(server, allAtOnce)),
      },
    });
  },
};
