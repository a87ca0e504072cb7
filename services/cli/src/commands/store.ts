import { openObjectStore } from '@postern/blobs';
import { PosternError, readSettings } from '@postern/platform';
import { moveObjects, type Stores } from '@postern/stores';
import type { Command } from 'commander';
import { print } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addStoreCommands(program: Command): void {
  program
    .command('store')
    .description('where the bytes of mail are kept')
    .command('move')
    .description('copy all blobs to another store, which then becomes the one in use; stop every server first')
    .argument('<target>', 'an S3 URL, or "files" for the data folder')
    .action((target: string) =>
      withMail(async (stores) => {
        await checkNoServer(stores);
        const { s3Url } = readSettings({ POSTERN_S3_URL: target === 'files' ? undefined : target });
        const objects = await openObjectStore({ s3Url, dataDir: stores.settings.dataDir });
        const count = await moveObjects(stores, objects).finally(() => objects.close());
        print(
          `Copied ${count} objects. Start the server ${s3Url ? 'with this' : 'without'} POSTERN_S3_URL; the old copies may then be deleted.`,
        );
      }),
    );
}

/** Every server and command keeps one connection on which it listens for changes to the directory. */
async function checkNoServer({ database }: Stores): Promise<void> {
  const listeners = await database`
    select from pg_stat_activity
    where datname = current_database() and application_name = 'postern' and query ilike 'listen %'`;
  if (listeners.length > 1)
    throw new PosternError('serverRunning', 'A server or another command is using the stores. Stop it first.');
}
