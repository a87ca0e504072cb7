import { randomPassword } from '@postern/directory';
import { formatSize, PosternError } from '@postern/platform';
import { addUsers, changeUser, removeUser } from '@postern/stores';
import type { Command } from 'commander';
import { quotaArgument, readPassword, shardArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';
import { addMoveCommand } from './shard.ts';
import { addShareCommands } from './share.ts';

interface UserOptions {
  passwordStdin?: boolean;
  name?: string;
  quota?: number;
  admin?: boolean;
  resetTotp?: boolean;
  shard?: number;
}

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('people who have mail here');

  withDetails(user.command('add <address>'))
    .option('--shard <number>', 'where the mail is kept; by default the open shards take turns', shardArgument)
    .description('add a user; without --password-stdin, a random password is printed')
    .action(async (address: string, { passwordStdin, name, quota, admin, shard }: UserOptions) => {
      const password = passwordStdin ? await readPassword() : randomPassword();
      await withStores(async (stores) => {
        const [account] = await addUsers(stores, [
          { address, password, name, quotaBytes: quota, isAdmin: admin, shard },
        ]);
        print(`Added ${account?.address}${passwordStdin ? '.' : ` with the password ${password}`}`);
      });
    });

  user
    .command('import <file>')
    .description(
      'add all the users of a CSV file, or none: columns address, password, and optionally name, quota, admin, aliases',
    )
    .action(async (file: string) => {
      const { readUsersFile } = await import('../read-users-file.ts');
      const { users, ignored } = await readUsersFile(file);
      await withStores(async (stores) => print(`Added ${(await addUsers(stores, users)).length} users.`));
      if (ignored.length > 0) print(`These columns were not used: ${ignored.join(', ')}.`);
    });

  user
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ directory, mailstore }) => {
        const rows = [];
        for (const account of await directory.accounts.list())
          rows.push({ ...account, usedBytes: await mailstore.usedBytesIfKnown(account) });
        printList(rows, format, {
          address: (row) => row.address,
          name: (row) => row.name,
          used: (row) => (row.usedBytes === null ? '?' : formatSize(row.usedBytes)),
          quota: (row) => formatSize(row.quotaBytes),
          ...(mailstore.shards.areSeveral && { shard: (row) => row.shard }),
          admin: (row) => (row.isAdmin ? 'yes' : ''),
          suspended: (row) => (row.isSuspended ? 'yes' : ''),
        });
      }),
    );

  withDetails(user.command('set <address>'))
    .option('--no-admin', 'take admin rights away')
    .option('--reset-totp', 'turn two-step sign-in off, for a user who has lost the device')
    .description("change a user's password, name, quota or rights")
    .action(async (address: string, options: UserOptions) => {
      if (Object.keys(options).length === 0)
        throw new PosternError('usage', 'Say what to change. See `postern user set --help`.');
      const { passwordStdin, name, quota, admin } = options;
      const password = passwordStdin ? await readPassword() : undefined;
      await withStores(async (stores) => {
        const account = await stores.directory.accounts.get(address);
        await changeUser(stores, account, { password, name, quotaBytes: quota, isAdmin: admin });
        if (options.resetTotp) await stores.directory.secondFactors.disable(account);
        print(`Changed ${address}.`);
      });
    });

  user
    .command('remove <address>')
    .description('delete a user and all their mail')
    .option('--yes', 'confirm, if the user has mail')
    .action((address: string, { yes }: { yes?: boolean }) =>
      withStores(async (stores) => {
        const account = await stores.directory.accounts.get(address);
        const usedBytes = yes ? 0 : await stores.mailstore.usedBytes(account);
        if (usedBytes > 0) {
          throw new PosternError(
            'userHasMail',
            `${address} has ${formatSize(usedBytes)} of mail. To delete it for good, add --yes.`,
          );
        }
        await removeUser(stores, account);
        print(`Removed ${account.address}.`);
      }),
    );

  addStandingCommands(user);
  addShareCommands(user);
  addMoveCommand(user);
}

function addStandingCommands(user: Command): void {
  user
    .command('suspend <address>')
    .description('end all connections and refuse logins; mail still arrives')
    .action((address: string) =>
      withStores(async ({ directory: { accounts } }) => {
        await accounts.setSuspended(await accounts.get(address), true);
        print(`Suspended ${address}. Undo it with \`postern user resume ${address}\`.`);
      }),
    );

  user
    .command('resume <address>')
    .alias('unsuspend')
    .description('end a suspension')
    .action((address: string) =>
      withStores(async ({ directory: { accounts } }) => {
        await accounts.setSuspended(await accounts.get(address), false);
        print(`${address} can log in again.`);
      }),
    );

  user
    .command('rename <address> <new-address>')
    .description("change a user's address and login name; the old address becomes an alias")
    .action((address: string, newAddress: string) =>
      withStores(async ({ directory: { accounts } }) => {
        const account = await accounts.get(address);
        const renamed = await accounts.rename(account, newAddress);
        print(`${account.address} is now ${renamed.address}, and keeps the old address as an alias.`);
      }),
    );
}

function withDetails(command: Command): Command {
  return command
    .option('--password-stdin', 'read the password from standard input')
    .option('--name <name>', 'the name shown to others')
    .option('--quota <size>', 'such as 500MB or 15GB', quotaArgument)
    .option('--admin', 'may operate the server');
}
