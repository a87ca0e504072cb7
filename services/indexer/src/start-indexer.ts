import type { Directory } from '@postern/directory';
import type { Mailstore } from '@postern/mailstore';
import {
  type Database,
  type Log,
  type MasterKey,
  type Metrics,
  repeat,
  type Running,
  type Settings,
} from '@postern/platform';
import { HEARTBEAT_MS, IndexFiles, type Indexers } from '@postern/search';
import { Backlog } from './backlog.ts';
import { CatchUp } from './catch-up.ts';
import { claimFolder } from './claim-folder.ts';
import { Extraction } from './extraction.ts';
import { listenForCalls } from './listen-for-calls.ts';
import { LocalIndexer } from './local-indexer.ts';
import { sweep } from './sweep.ts';

export interface IndexerDeps {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  database: Database;
  masterKey: MasterKey;
  directory: Directory;
  mailstore: Mailstore;
  indexers: Indexers;
}

const SWEEP_MS = 3_600_000;

/** Follows the history of the accounts that it holds, and answers queries on them. Any number may run. */
export async function startIndexer(deps: IndexerDeps): Promise<Running> {
  const { settings, log, metrics, mailstore, indexers } = deps;
  await using cleanUp = new AsyncDisposableStack();
  const keep = <T extends Running>(part: T) => cleanUp.adopt(part, () => part.close());

  const folder = keep(await claimFolder(settings.dataDir));
  const files = keep(new IndexFiles(folder.path));
  const extraction = keep(new Extraction(deps, files));
  const catchUp = keep(new CatchUp(deps, files, extraction));
  const backlog = keep(new Backlog(deps, catchUp));
  const indexer = new LocalIndexer(deps, files, catchUp, extraction);
  metrics.gauge('search_backlog_accounts', 'Accounts with changes that wait for the indexer', () => backlog.size);

  const { url } = keep(await listenForCalls(deps, indexer));
  const announce = () => indexers.announce({ id: folder.id, url }, indexer);
  await announce();
  cleanUp.defer(() => indexers.withdraw().catch((err: unknown) => log.warn({ err }, 'the indexer could not sign off')));
  keep(repeat(log, 'announcing the indexer', HEARTBEAT_MS, announce));

  // A change whose notification is missed waits for the account's next change or query.
  const onChange = (accountIds: number[] | null) => {
    for (const id of accountIds ?? []) files.prepare(id);
    backlog.add(accountIds ?? []);
  };
  cleanUp.defer(await mailstore.watchAll(onChange));
  keep(repeat(log, 'sweeping the search indexes', SWEEP_MS, (signal) => sweep(deps, files, backlog, signal)));

  const running = cleanUp.move();
  return { close: () => running.disposeAsync() };
}
