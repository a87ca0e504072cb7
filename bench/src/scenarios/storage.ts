import { execFileSync } from 'node:child_process';
import { rounded, type Table } from '../figures.ts';
import { deliver } from '../load/deliver.ts';
import { makeMail } from '../load/mail.ts';
import type { Scenario } from '../scenario.ts';

export const scenario: Scenario = {
  about: 'the disk that one indexed mailbox takes, as a multiple of the mail that was sent',
  onRequest: true,
  flags: { messages: { default: 20_000, about: 'how many the mailbox holds' } },

  async run(bench) {
    const mail = makeMail(bench.text('seed'), bench.number('messages'));
    const rawBytes = mail.reduce((sum, { data }) => sum + data.length, 0);
    const table: Table = {};
    for (const name of bench.servers) {
      await using server = await bench.start(name, 1);
      const empty = diskBytes(server.directory);
      await deliver(server, { mail, connections: 64, perConnection: 100, search: name !== 'dovecot' });
      const added = diskBytes(server.directory) - empty;
      table[name] = {
        'empty MB': rounded(empty / 1e6),
        'added MB': rounded(added / 1e6),
        '× raw': rounded(added / rawBytes),
      };
    }
    console.log(`${mail.length} messages, ${rounded(rawBytes / 1e6)} MB`);
    console.table(table);
  },
};

/** Without logs, write-ahead or other. */
function diskBytes(directory: string): number {
  const options = ['--summarize', '--block-size=1', '--exclude=pg_wal', '--exclude=*-wal', '--exclude=*.log'];
  return Number.parseInt(execFileSync('du', [...options, directory], { encoding: 'utf8' }));
}
