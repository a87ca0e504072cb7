import { formatSize } from '@postern/platform';
import { followTrace } from '@postern/trace';
import type { Command } from 'commander';
import { describeEvent, eventJson, type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withQueue, withStores } from '../with-stores.ts';

export function addQueueCommands(program: Command): void {
  const command = program.command('queue').description('mail that is on its way');

  command
    .command('list')
    .description('accepted mail that is not yet delivered, oldest first')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withQueue(async (_, queue) => {
        const rows = await Array.fromAsync(
          queue.list(),
          ({ queueId, state, receivedAt, from, recipients, size, attempts, lastError }) => ({
            queueId,
            state,
            acceptedAt: new Date(receivedAt).toISOString(),
            from,
            to: [...new Set(recipients.map(({ address }) => address))],
            size,
            attempts,
            lastError,
          }),
        );
        printList(rows, format, {
          id: (row) => row.queueId,
          state: (row) => row.state,
          accepted: (row) => row.acceptedAt,
          size: (row) => formatSize(row.size),
          from: (row) => `<${row.from}>`,
          to: (row) => row.to.join(', '),
          reason: (row) => row.lastError ?? '',
        });
      }),
    );

  command
    .command('tail')
    .description('follow what happens to mail, until Ctrl-C')
    .option('--json', 'print a JSON object a line')
    .action(({ json }: Format) =>
      withStores(async ({ database }, signal) => {
        const events = await followTrace(database, signal);
        console.error('Following the queue. Ctrl-C ends this.');
        for await (const event of events) {
          if (json) console.log(JSON.stringify(eventJson(event)));
          else print(describeEvent(event));
        }
      }),
    );
}
