import { aliasTargets } from '@postern/stores';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addAliasCommands(program: Command): void {
  const alias = program.command('alias').description('further addresses, groups and catch-alls');

  alias
    .command('add <address> <target...>')
    .description('deliver an address to users, or forward it to other servers; the address @DOMAIN is the catch-all')
    .action((address: string, users: string[]) =>
      withStores(async ({ directory }) => {
        await directory.aliases.add(address, await aliasTargets(directory, users));
        print(`${address} reaches ${users.join(', ')}.`);
      }),
    );

  alias
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ directory }) => {
        printList(await directory.aliases.list(), format, {
          alias: (row) => row.address,
          reaches: (row) => row.targets.join(', '),
        });
      }),
    );

  alias
    .command('remove <address> [target...]')
    .description('remove an alias, or some of its targets')
    .action((address: string, users: string[]) =>
      withStores(async ({ directory }) => {
        await directory.aliases.remove(address, await aliasTargets(directory, users));
        print(users.length > 0 ? `${address} no longer reaches ${users.join(', ')}.` : `Removed ${address}.`);
      }),
    );
}
