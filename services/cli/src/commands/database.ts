import { upgradeCluster } from '@postern/embedded';
import { PosternError } from '@postern/platform';
import type { Command } from 'commander';
import { commandSettings } from '../environment.ts';
import { print } from '../output.ts';
import { withStores } from '../with-stores.ts';

export function addDatabaseCommands(program: Command): void {
  program
    .command('database')
    .description('the embedded PostgreSQL')
    .command('upgrade')
    .description('move to the newest PostgreSQL that is installed; stop the server first')
    .option('--force', 'rebuild the database even if it is of that version, which also shrinks its files')
    .action(async ({ force = false }: { force?: boolean }) => {
      const { copyDatabase } = await import('@postern/backup');
      const { dataDir, databaseUrl } = await commandSettings();
      if (databaseUrl !== undefined)
        throw new PosternError('usage', 'POSTERN_DATABASE_URL is set. Upgrade that server with its own tools.');
      const { from, to, oldCluster } = await upgradeCluster(dataDir, copyDatabase, { isForced: force });
      if (!oldCluster) return print(`The database is PostgreSQL ${from}, and no newer version is on PATH.`);
      // Opening the stores proves the new database, and enters the upgrade in its audit log.
      await withStores(async () => {
        print(`Moved from PostgreSQL ${from} to ${to}. Once \`postern verify\` passes, delete ${oldCluster}.`);
      });
    });
}
