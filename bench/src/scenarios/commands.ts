import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { rounded } from '../figures.ts';
import { fill } from '../load/fill.ts';
import type { Scenario } from '../scenario.ts';
import { startCommand } from '../servers/postern.ts';
import { addressOf, PASSWORD_HASH, type Server } from '../servers/server.ts';
import { medianTimes, type Task } from '../time-calls.ts';

export const scenario: Scenario = {
  about: "export, backup, restore and an operator's daily commands, on a small server and one ten times as large",
  onRequest: true,
  flags: {
    messages: { default: 2000, about: 'how many the small one holds' },
    users: { default: 200, about: 'how many users it has' },
  },

  async run(bench) {
    const timeAt = async (scale: number) => {
      const [messages, users] = [scale * bench.number('messages'), scale * bench.number('users')];
      await using server = await bench.start('postern', 1);
      await fill(bench, server, messages);
      return await medianTimes(await tasksOf(server, messages, users), 1);
    };
    const [small, large] = [await timeAt(1), await timeAt(10)];
    const rows = Object.entries(small).map(([name, ms]) => {
      const tenfold = large[name] ?? Number.NaN;
      return [name, { ms, 'ms × 10': tenfold, growth: rounded(tenfold / ms) }] as const;
    });
    console.table(Object.fromEntries(rows));
  },
};

/** In the order in which they must run. */
async function tasksOf(server: Server, messages: number, users: number): Promise<Record<string, Task>> {
  const rows = Array.from({ length: users }, (_, user) => `${addressOf(user + 1)},${PASSWORD_HASH}\n`);
  await writeFile(join(server.directory, 'more-users.csv'), `address,password\n${rows.join('')}`);

  const command =
    (words: string, expected: string, dataFolder?: string): Task =>
    async () => {
      const { stdout } = await startCommand(server, words.split(' '), dataFolder);
      if (!stdout.includes(expected)) throw new Error(`postern ${words} printed: ${stdout.slice(0, 2000)}`);
    };
  const owner = addressOf(0);
  return {
    '--help': command('--help', 'Usage'),
    'user import': command('user import more-users.csv', `${users} users`),
    'user list': command('user list', addressOf(users)),
    'queue list': command('queue list --json', '['),
    trace: command(`trace ${owner}`, owner),
    verify: command('verify', 'no faults'),
    'export, mbox': command(`export ${owner} all.mbox`, `Wrote ${messages} messages`),
    'export, Maildir': command(`export ${owner} maildir`, `Wrote ${messages} messages`),
    backup: command('backup backup', 'Made the snapshot'),
    'backup again': command('backup backup', ' 0 of them new'),
    restore: command('restore backup --key data/master.key', 'Restored', 'restored'),
    'import, Maildir': command(`import ${addressOf(1)} maildir`, `Added ${messages} messages`),
    'import again': command(`import ${addressOf(1)} maildir`, `${messages} were already here`),
    'user remove': command(`user remove ${addressOf(1)} --yes`, addressOf(1)),
    gc: command('gc', 'Freed'),
  };
}
