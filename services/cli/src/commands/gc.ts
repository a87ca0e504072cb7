import { setTimeout as sleep } from 'node:timers/promises';
import { formatSize, PosternError } from '@postern/platform';
import { collectGarbage } from '@postern/stores';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withMail } from '../with-stores.ts';

/** Long enough for a delivery that has stored its bytes to commit. */
const SETTLE_MS = 1500;

export function addGcCommand(program: Command): void {
  program
    .command('gc')
    .description(
      'expire old Trash, Junk, history and traces, and free the space of deleted mail; the server does so daily',
    )
    .option(...JSON_OPTION)
    .action(({ json }: Format) =>
      withMail(async (stores, signal) => {
        const now = Date.now();
        await sleep(SETTLE_MS);
        const garbage = await collectGarbage(stores, { now, writtenBefore: now, signal });
        if (!garbage) throw new PosternError('inProgress', 'Garbage is already being collected. Try again later.');
        if (json) return printJson(garbage);
        print(`Took ${garbage.emailsExpired} messages out of Trash and Junk.`);
        print(`Freed ${formatSize(Math.max(garbage.bytesFreed, 0))} in ${garbage.objectsDeleted} objects.`);
        if (garbage.objectsMadeCold > 0) print(`Moved ${garbage.objectsMadeCold} objects to the cold bucket.`);
        if (garbage.wasHeld)
          print('A backup, `postern verify` or a long write is in the way. Run this again when it ends.');
      }),
    );
}
