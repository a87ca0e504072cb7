import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('what administrators did, by command or over the API, newest first')
    .argument('[text]', 'only entries that contain this, such as an address')
    .option('--limit <count>', 'how many', countArgument, 100)
    .option(...JSON_OPTION)
    .action((containing: string | undefined, options: Format & { limit: number }) =>
      withStores(async ({ directory }) => {
        printList(await directory.audit.list({ limit: options.limit, containing }), options, {
          time: ({ at }) => at.toISOString(),
          actor: ({ actor }) => actor,
          action: ({ action }) => action,
          outcome: ({ outcome }) => outcome ?? 'not finished',
        });
      }),
    );
}
