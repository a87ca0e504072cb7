import { listAccountsWithMail, type Mailstore } from '@postern/mailstore';
import { DAY_MS } from '@postern/platform';
import type { Indexers, IndexFiles } from '@postern/search';
import type { Backlog } from './backlog.ts';

interface Deps {
  mailstore: Mailstore;
  indexers: Indexers;
}

/** Does what no notification asked for: removes indexes that are no longer wanted, and starts those that are missing. */
export async function sweep(deps: Deps, files: IndexFiles, backlog: Backlog, signal: AbortSignal): Promise<void> {
  const { mailstore, indexers } = deps;
  // The files are listed first, so that none can belong to an account that is too new for the second list.
  const indexed = new Set(await files.list());
  const lists = await mailstore.shards.onEach(listAccountsWithMail);
  const withMail = new Set(lists.flat());

  // The accounts of a shard that is down would look as if they had been removed.
  for (const id of lists.length === mailstore.shards.count ? indexed : []) {
    if (signal.aborted) return;
    // An index whose account has gone to another indexer is kept for a day, in case it comes back.
    const isWanted = withMail.has(id) && (indexers.isHeldHere(id) || Date.now() - (await files.writtenAt(id)) < DAY_MS);
    if (!isWanted) await files.discard(id);
  }
  backlog.add([...withMail.difference(indexed)]);
}
