import { type ObjectStore, openObjectStore } from '@postern/blobs';
import { type Directory, openDirectory } from '@postern/directory';
import { Mailstore } from '@postern/mailstore';
import { Outbox } from '@postern/outbox';
import { createLog, type Database, type Log, type MasterKey, openDatabase, type Settings } from '@postern/platform';
import { openJobs, Queue } from '@postern/queue';
import { Indexers, Search } from '@postern/search';
import { Trace } from '@postern/trace';
import { prepareDatabase } from './installation.ts';
import { openShards } from './open-shards.ts';

export interface Stores {
  settings: Settings;
  databaseUrl: string;
  log: Log;
  database: Database;
  masterKey: MasterKey;
  objects: ObjectStore;
  directory: Directory;
  mailstore: Mailstore;
  trace: Trace;
  indexers: Indexers;
  search: Search;
  outbox: Outbox;
  close(): Promise<void>;
}

const CLOSE_SECONDS = 5;

/** One thread's connections. A database that is new or out of date is set up first. */
export async function openStores(settings: Settings, databaseUrl: string): Promise<Stores> {
  const log = createLog(settings);
  const database = openDatabase(databaseUrl);
  try {
    const masterKey = await prepareDatabase(database, settings);
    const objects = await openObjectStore(settings);
    const directory = await openDirectory(database, settings);
    const opened = await openShards({ shard: 0, database, objects, masterKey }, settings.shardUrls, log);
    const mailstore = new Mailstore(opened.shards);
    const trace = new Trace(database, log);
    const outbox = new Outbox({ settings, database, masterKey, directory, mailstore, trace });
    const indexers = new Indexers({ database, masterKey });
    const search = new Search(mailstore, indexers);

    const close = async () => {
      await trace.flush();
      await Promise.all([opened.close(), database.end({ timeout: CLOSE_SECONDS })]);
      objects.close();
    };
    return {
      settings,
      databaseUrl,
      log,
      database,
      masterKey,
      objects,
      directory,
      mailstore,
      trace,
      outbox,
      indexers,
      search,
      close,
    };
  } catch (error) {
    await database.end({ timeout: 0 });
    throw error;
  }
}

/** Apart from the other stores, since BullMQ is large and many commands and roles do without it. */
export async function openQueue(stores: Stores): Promise<Queue> {
  const { settings, databaseUrl, log } = stores;
  return new Queue({ ...stores, jobs: await openJobs('delivery', { databaseUrl, redisUrl: settings.redisUrl }, log) });
}
