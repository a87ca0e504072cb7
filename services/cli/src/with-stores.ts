import { reachPostgres } from '@postern/embedded';
import type { Queue } from '@postern/queue';
import { openQueue, openStores, type Stores } from '@postern/stores';
import { audited } from './audited.ts';
import { commandSettings } from './environment.ts';

const INTERRUPTED = 130;

/**
 * Runs a command against the stores, whether or not a server is running. Ctrl-C, or the end of whatever reads the
 * output, aborts `signal`; a command that does not then return is abandoned.
 */
export async function withStores(command: (stores: Stores, signal: AbortSignal) => Promise<void>): Promise<void> {
  await using cleanUp = new AsyncDisposableStack();
  const interrupt = new AbortController();
  const abandoned = Promise.withResolvers<number>();
  const stop = () => {
    interrupt.abort();
    setTimeout(() => abandoned.resolve(INTERRUPTED), 1000);
  };
  process.on('SIGINT', stop).on('SIGTERM', stop).stdout.on('error', stop);

  const settings = await commandSettings();
  const url =
    settings.databaseUrl ?? cleanUp.adopt(await reachPostgres(settings.dataDir), (postgres) => postgres.release()).url;
  const stores = cleanUp.adopt(await openStores(settings, url), (opened) => opened.close());
  const running = audited(stores.directory, () => command(stores, interrupt.signal));
  const exitCode = await Promise.race([running, abandoned.promise]);
  if (exitCode) process.exitCode = exitCode;
}

export function withQueue(command: (stores: Stores, queue: Queue) => Promise<void>): Promise<void> {
  return withStores(async (stores) => {
    const queue = await openQueue(stores);
    await command(stores, queue).finally(() => queue.close());
  });
}
