import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deliver, LOAD_FLAGS, loadFromFlags } from '../load/deliver.ts';
import type { Mail } from '../load/mail.ts';
import type { Scenario } from '../scenario.ts';
import { startCommand } from '../servers/postern.ts';
import { addressOf, type Server } from '../servers/server.ts';

export const scenario: Scenario = {
  about: 'the same mail by `postern import` from an mbox, and by SMTP',
  flags: {
    ...LOAD_FLAGS,
    messages: { default: 20_000, about: 'how many' },
    'two-gigabytes': {
      default: false,
      about: 'repeats the mail up to 2 GB, to show the memory of the import; no SMTP',
    },
  },
  onRequest: true,

  async run(bench) {
    const load = loadFromFlags(bench);
    const bytes = bench.isOn('two-gigabytes') ? 2 ** 31 : 0;
    {
      await using server = await bench.start('postern', 1);
      const count = await writeMbox(join(server.directory, 'all.mbox'), load.mail, bytes);
      const { seconds, peaks } = await timeImport(server, count);
      console.log(`import: ${Math.round(count / seconds)} messages/s, start of the command included`);
      console.log(`its peak memory in MB, at each fifth of the time: ${peaks.join(', ')}`);
    }
    if (bytes > 0) return;
    await using server = await bench.start('postern', bench.number('users'));
    const { delivered } = await deliver(server, load);
    console.log(`SMTP: ${Math.round((load.mail.length * 1000) / delivered)} messages/s`);
  },
};

/** Dates are shuffled, as in a Takeout. Each repeat differs in its ids and in its attachment, so nothing is shared. */
async function writeMbox(path: string, mail: Mail[], minBytes: number): Promise<number> {
  await using file = await open(path, 'w');
  let count = 0;
  for (let round = 0, bytes = 0; round === 0 || bytes < minBytes; round++) {
    for (const { data } of mail) {
      const date = new Date(1.5e12 + ((count++ * 7919) % 1_000_003) * 60_000).toUTCString();
      const text = data
        .toString('latin1')
        .replace(/^\.(?=\.)/gm, '')
        .replace(/^(?=>*From )/gm, '>')
        .replace(/^Message-ID: </m, `$&${round}.`)
        .replace(/^[A-Za-z0-9+/]{4}(?=[A-Za-z0-9+/]{72}\r)/m, String(round).padStart(4, '0'));
      bytes += (await file.write(`From - ${date}\r\n${text}\r\n`, null, 'latin1')).bytesWritten;
    }
  }
  return count;
}

async function timeImport(server: Server, count: number): Promise<{ seconds: number; peaks: number[] }> {
  const started = performance.now();
  const running = startCommand(server, ['import', addressOf(0), 'all.mbox']);
  const samples: number[] = [];
  const sample = async () => {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${running.child.pid}/status`, 'utf8'))?.[1];
    if (kilobytes) samples.push(Math.round(Number(kilobytes) / 1024));
  };
  using _sampling = setInterval(() => void sample().catch(() => {}), 200);
  const { stdout } = await running;
  const seconds = (performance.now() - started) / 1000;
  if (!stdout.startsWith(`Added ${count} messages`)) throw new Error(`Of ${count} messages: ${stdout}`);
  return { seconds, peaks: [1, 2, 3, 4, 5].map((fifth) => samples[Math.ceil((samples.length * fifth) / 5) - 1] ?? 0) };
}
