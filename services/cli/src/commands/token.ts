import type { Command } from 'commander';
import { countArgument } from '../input.ts';
import { type Format, JSON_OPTION, print, printJson, printList } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('revocable Bearer tokens and app passwords');

  token
    .command('add <user>')
    .alias('create')
    .description('make a token and print it, this once')
    .option('--name <name>', 'what it is for', '')
    .option(...JSON_OPTION)
    .action((user: string, { name, json }: Format & { name: string }) =>
      withStores(async ({ directory }) => {
        const made = await directory.tokens.create(await directory.accounts.get(user), name);
        if (json) printJson(made);
        else print(made.secret);
      }),
    );

  token
    .command('list <user>')
    .option(...JSON_OPTION)
    .action((user: string, format: Format) =>
      withStores(async ({ directory }) => {
        const tokens = await directory.tokens.list(await directory.accounts.get(user));
        printList(tokens, format, {
          id: (row) => row.id,
          name: (row) => row.name,
          made: (row) => row.createdAt.toISOString(),
        });
      }),
    );

  token
    .command('revoke')
    .argument('<user>')
    .argument('<id>', 'as `token list` shows it', countArgument)
    .description('end a token at once')
    .action((user: string, id: number) =>
      withStores(async ({ directory }) => {
        await directory.tokens.revoke(await directory.accounts.get(user), id);
        print(`Revoked token ${id}.`);
      }),
    );
}
