import { loadMasterKey, masterKeyPath } from '@postern/platform';
import { rotateKey } from '@postern/stores';
import type { Command } from 'commander';
import { commandSettings } from '../environment.ts';
import { print } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addKeyCommands(program: Command): void {
  const key = program.command('key').description('the master key, without which no mail or backup can be read');

  key
    .command('show')
    .description("print a key file's fingerprint")
    .argument('[file]', 'by default the one in use')
    .action(async (file: string | undefined) => {
      const path = file ?? masterKeyPath(await commandSettings());
      print(`${(await loadMasterKey(path, { mayCreate: false })).fingerprint}  ${path}`);
    });

  key
    .command('rotate')
    .description('replace the master key; servers may keep running')
    .option('--to <file>', 'leave the old file alone, and change to the key in this one, which is made if missing')
    .action(({ to }: { to?: string }) =>
      withMail(async ({ database, settings }) => {
        const { fingerprint, path, oldPath } = await rotateKey(database, settings, to);
        print(`The master key is now ${fingerprint}, in ${path}. Keep a copy in a safe place.`);
        if (to) print('Set POSTERN_MASTER_KEY_FILE to it, on every node, before the next start or command.');
        else if (settings.databaseUrl) print('Give it to every other node before its next start.');
        print(`Earlier backups need the old key, in ${oldPath}. Move it off this machine.`);
      }),
    );
}
