import { hasCluster, reachPostgres } from '@postern/embedded';
import { PosternError } from '@postern/platform';
import { checkBlobStore, openStores, type Stores } from '@postern/stores';
import { audited } from './audited.ts';
import { commandSettings } from './environment.ts';

const INTERRUPTED = 130;

type Command = (stores: Stores, signal: AbortSignal) => Promise<void>;

/**
 * Runs a command against the stores, whether or not a server is running. Ctrl-C, or the end of whatever reads the
 * output, aborts `signal`; a command that does not then return is abandoned.
 */
export async function withStores(command: Command): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const interrupt = new AbortController();
  const abandoned = Promise.withResolvers<number>();
  const stop = () => {
    interrupt.abort();
    setTimeout(() => abandoned.resolve(INTERRUPTED), 1000);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop).stdout.on('error', stop);

  const settings = await commandSettings();
  if (settings.databaseUrl === undefined && !hasCluster(settings.dataDir)) {
    console.error(`Making a new installation in ${settings.dataDir}. For an existing one, set POSTERN_DATA_DIR.`);
  }
  const url =
    settings.databaseUrl ?? cleanUp.adopt(await reachPostgres(settings.dataDir), (postgres) => postgres.release()).url;
  const stores = cleanUp.adopt(await openStores(settings, url), (opened) => opened.close());
  const running = audited(stores.directory, () => command(stores, interrupt.signal));
  const exitCode = await Promise.race([running, abandoned.promise]);
  if (exitCode) process.exitCode = exitCode;
}

/**
 * For commands on mail. In a new, empty installation they would report success, and what they wrote to another blob store
 * than the server's would be lost.
 */
export async function withMail(command: Command): Promise<void> {
  const { databaseUrl, dataDir } = await commandSettings();
  if (databaseUrl === undefined && !hasCluster(dataDir)) {
    throw new PosternError('noInstallation', `There is no installation in ${dataDir}. Set POSTERN_DATA_DIR.`);
  }
  await withStores(async (stores, signal) => {
    await checkBlobStore(stores);
    await command(stores, signal);
  });
}
