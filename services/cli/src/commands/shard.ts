import { listShards, moveAccount, type MoveStep, setShardOpen } from '@postern/stores';
import type { Command } from 'commander';
import { shardArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printList } from '../output.ts';
import { showProgress } from '../progress.ts';
import { withMail, withStores } from '../with-stores.ts';

const NEWS: Partial<Record<MoveStep, string>> = {
  blobsCopied: 'Copied the messages. Waiting for any that are being sent.',
  fenced: 'Copying the rows. Changes and new mail wait for this.',
  switched: 'The account is in use on the new shard. Deleting the old rows.',
};

export function addMoveCommand(user: Command): void {
  user
    .command('move')
    .argument('<address>')
    .argument('<shard>', 'the number of the shard', shardArgument)
    .description("move a user's mail to another shard while it is in use; run it again to resume")
    .action((address: string, shard: number) =>
      withMail(async (stores) => {
        const account = await stores.directory.accounts.get(address);
        const progress = showProgress();
        const hadWork = await moveAccount(stores, account, shard, {
          onBlobs: (done, total) => progress.update(`${done} of ${total} messages`),
          onStep(step) {
            progress.clear();
            if (NEWS[step]) print(NEWS[step]);
          },
        });
        print(`${account.address} is ${hadWork ? 'now' : 'already'} on shard ${shard}.`);
      }),
    );
}

export function addShardCommands(program: Command): void {
  const shard = program.command('shard').description('the databases that hold accounts');

  shard
    .command('list')
    .option(...JSON_OPTION)
    .action((format: Format) =>
      withStores(async ({ mailstore }) => {
        printList(await listShards(mailstore), format, {
          shard: (row) => row.number,
          state: (row) => (row.isUp ? 'up' : 'down'),
          'new accounts': (row) => (row.isOpen ? 'open' : 'closed'),
          accounts: (row) => row.accounts,
          'unfinished moves': (row) => row.leaving.join(' '),
        });
      }),
    );

  for (const verb of ['open', 'close']) {
    const isOpen = verb === 'open';
    shard
      .command(verb)
      .argument('<number>', 'the shard', shardArgument)
      .description(isOpen ? 'give a shard new accounts again' : 'give a shard no more new accounts')
      .action((number: number) =>
        withStores(async ({ mailstore }) => {
          await setShardOpen(mailstore, number, isOpen);
          print(`Shard ${number} is ${isOpen ? 'open' : 'closed'} to new accounts.`);
        }),
      );
  }
}
