import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

/** The subcommands of `postern user` that open one account to other users. */
export function addShareCommands(parent: Command): void {
  parent
    .command('share <owner> <user>')
    .description("give a user the owner's whole account, as for a team's support address")
    .option('--read-only', 'the user may read, but not change or send')
    .action((owner: string, user: string, { readOnly = false }: { readOnly?: boolean }) =>
      withStores(async ({ directory: { accounts, shares } }) => {
        await shares.grant(await accounts.get(owner), await accounts.get(user), { isReadOnly: readOnly });
        print(`Shared ${owner} with ${user}, ${accessOf(readOnly)}.`);
      }),
    );

  parent
    .command('unshare <owner> <user>')
    .description("take the owner's account away from a user")
    .action((owner: string, user: string) =>
      withStores(async ({ directory: { accounts, shares } }) => {
        await shares.revoke(await accounts.get(owner), await accounts.get(user));
        print(`${owner} is no longer shared with ${user}.`);
      }),
    );

  parent
    .command('shares')
    .description('list shared accounts')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ directory }) =>
        printList(await directory.shares.list(), format, {
          owner: (row) => row.owner,
          user: (row) => row.user,
          access: (row) => accessOf(row.isReadOnly),
        }),
      ),
    );
}

function accessOf(isReadOnly: boolean): string {
  return isReadOnly ? 'read-only' : 'read-write';
}
