import { Bans } from '@postern/spam';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addBanCommands(program: Command): void {
  const ban = program.command('ban').description('see and lift the bans on SMTP clients');
  ban
    .command('list')
    .description('list the addresses and networks that are turned away')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ database }) => {
        const bans = (await new Bans(database).list()).map((each) => ({
          ...each,
          until: new Date(each.until).toISOString(),
        }));
        printList(bans, format, {
          address: ({ address }) => address,
          until: ({ until }) => until,
          reason: ({ reason }) => reason,
        });
      }),
    );
  ban
    .command('lift')
    .description('end a ban now')
    .argument('<address>', 'an IP address, or a network as the list shows it')
    .action((address: string) =>
      withStores(async ({ database }) => {
        print(`Lifted the ban on ${(await new Bans(database).lift(address.trim())).join(' and ')}.`);
      }),
    );
}
