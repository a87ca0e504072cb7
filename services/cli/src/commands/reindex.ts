import type { Account } from '@postern/directory';
import { errorCode, Metrics } from '@postern/platform';
import type { Stores } from '@postern/stores';
import type { Command } from 'commander';
import { type Format, JSON_OPTION, print, printJson } from '../output.ts';
import { withMail } from '../with-stores.ts';

export function addReindexCommand(program: Command): void {
  program
    .command('reindex')
    .description('build the search indexes again, of some users or of all')
    .argument('[address...]')
    .option('--missing', 'keep what is indexed, and only add what is not')
    .option(...JSON_OPTION)
    .action((addresses: string[], { json, missing }: Format & { missing?: boolean }) =>
      withMail(async (stores, signal) => {
        const { accounts } = stores.directory;
        const chosen = await (addresses.length > 0
          ? Promise.all(addresses.map((each) => accounts.get(each)))
          : accounts.list());
        await using cleanUp = new AsyncDisposableStack();
        if (!(await stores.indexers.isAnyRunning())) {
          const { startIndexer } = await import('@postern/indexer');
          cleanUp.adopt(await startIndexer({ ...stores, metrics: new Metrics() }), (indexer) => indexer.close());
        }

        const results: { user: string; indexed: number }[] = [];
        for (const [index, account] of chosen.entries()) {
          const show = (progress: string) =>
            json || print(`[${index + 1}/${chosen.length}] ${account.address}: ${progress}`);
          if (!missing) await stores.indexers.discard(account);
          const indexed = await follow(stores, account, show, signal);
          if (signal.aborted) return void (process.exitCode = 130);
          show(`${indexed} messages indexed`);
          results.push({ user: account.address, indexed });
        }
        if (json) printJson(results);
      }),
    );
}

/** The indexer does the work. A server's goes on with the account if the command is interrupted. */
async function follow({ indexers }: Stores, account: Account, show: (progress: string) => void, signal: AbortSignal) {
  for (;;) {
    const { indexed, remaining } = await indexers.advance(account).catch((error: unknown) => {
      if (errorCode(error) !== 'noSuchAccount') throw error;
      return { indexed: 0, remaining: 0 };
    });
    if (remaining === 0 || signal.aborted) return indexed;
    show(`${indexed} of ${indexed + remaining} messages`);
  }
}
