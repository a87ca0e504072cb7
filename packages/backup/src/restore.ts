/** Makes a new installation from a snapshot. Until it has ended no server starts there, and it may be run again. */
import { join } from 'node:path';
import { type ObjectStore, openFileStore, openObjectStore } from '@postern/blobs';
import { beginEpoch } from '@postern/mailstore';
import {
  type Database,
  loadMasterKey,
  MasterKey,
  openDatabase,
  PosternError,
  scan,
  type Settings,
  theRow,
} from '@postern/platform';
import {
  checkDurable,
  checkInstallation,
  claimStore,
  markerOf,
  openStores,
  readShardIdentity,
  settleAbandonedMoves,
  unwrapRoot,
} from '@postern/stores';
import { forEachObject, readSound } from './copy-objects.ts';
import { readSealed } from './sealed-file.ts';
import { listSnapshots, type Manifest, objectsOf, readManifest, rowsPath, snapshotPath } from './snapshots.ts';
import { checkLayout, createTables, loadTables, type Table } from './tables.ts';

const RESTORING = 'restoring';
/** Marks a shard whose rows are back before the main database's are. */
const NO_INSTALLATION = '00000000-0000-0000-0000-000000000000';
const HOLD_REASON = 'Restored from a backup; it may already have been sent.';

export interface OpenedBackup {
  folder: string;
  snapshot: string;
  manifest: Manifest;
  masterKey: MasterKey;
}

export interface Restored {
  heldMessages: number;
  /** Objects that the backup has lost or damaged. The mail in them cannot be read. */
  missing: string[];
}

/** Finds a snapshot, by default the newest, and checks that this key and this Postern can read it. */
export async function openBackup(folder: string, keyPath: string, wanted?: string): Promise<OpenedBackup> {
  const names = await listSnapshots(folder);
  const name = wanted === undefined ? names.at(-1) : names.find((each) => each === wanted);
  if (name === undefined) {
    const choice = names.length > 0 ? `no snapshot ${wanted}. It has ${names.join(', ')}` : 'no finished backup';
    throw new PosternError('badBackup', `${folder} has ${choice}.`);
  }
  const snapshot = snapshotPath(folder, name);
  const manifest = await readManifest(snapshot);
  for (const { layout } of manifest.shards) checkLayout(layout);
  const roots = manifest.roots.map(({ fingerprint, wrapped }) => ({
    fingerprint,
    wrapped: Buffer.from(wrapped, 'hex'),
  }));
  const root = unwrapRoot(roots, await loadMasterKey(keyPath, { mayCreate: false }), keyPath, 'backup');
  return { folder, snapshot, manifest, masterKey: new MasterKey(root) };
}

export async function restore(
  backup: OpenedBackup,
  settings: Settings,
  databaseUrl: string,
  onProgress: (done: number, total: number) => void = () => {},
): Promise<Restored> {
  await using cleanUp = new AsyncDisposableStack();
  const connect = (url: string) => cleanUp.adopt(openDatabase(url), (opened) => opened.end({ timeout: 1 }));
  const database = connect(databaseUrl);
  const shards = settings.shardUrls.map(connect);
  const objects = cleanUp.adopt(await openObjectStore(settings), (opened) => opened.close());
  const places = objects.tiers ? [objects.tiers.hot, objects.tiers.cold] : [objects];
  const elapsedMs = Date.now() - Date.parse(backup.manifest.takenAt);
  if (elapsedMs < 0) throw new PosternError('badClock', "The backup is newer than this machine's time. Set the clock.");
  await checkShards(backup, shards, await checkUnused(database));
  for (const place of places) {
    await place.prepare();
    await claimStore(place, RESTORING);
  }
  // Until the rows are back, this keeps any other command from taking the empty database for a new installation.
  await database`create table if not exists unfinished_restore ()`;

  const missing = await restoreObjects(backup, objects.tiers?.hot ?? objects, onProgress);
  for (const [index, shard] of shards.entries()) await restoreRows(backup, index + 1, shard, elapsedMs);
  await restoreRows(backup, 0, database, elapsedMs);
  const { id } = theRow(await database<{ id: string }[]>`select id from installation`);
  for (const shard of shards) await shard`update shard_identity set installation = ${id}`;

  const stores = cleanUp.adopt(await openStores(settings, databaseUrl), (opened) => opened.close());
  await stores.indexers.forgetAll();
  await settleAbandonedMoves(stores);
  const heldMessages = await stores.outbox.holdAll(HOLD_REASON);
  await stores.directory.audit.record('postern', `restore ${backup.snapshot}`, async () => {
    for (const place of places) await place.delete(markerOf(RESTORING));
    await database`update installation set is_restoring = false`;
    await checkInstallation(stores);
  });
  return { heldMessages, missing };
}

/** Gives the id of the installation that an earlier try has left, if any. */
async function checkUnused(database: Database): Promise<string | undefined> {
  await checkDurable(database);
  const { hasTables } = theRow(
    await database<{ hasTables: boolean }[]>`select to_regclass('installation') is not null as has_tables`,
  );
  const [earlier] = hasTables ? await database<{ id: string; isRestoring: boolean }[]>`select * from installation` : [];
  if (earlier ? !earlier.isRestoring : await readShardIdentity(database)) {
    const cure = 'Restore into a new POSTERN_DATA_DIR, or an empty database.';
    throw new PosternError(
      'installationExists',
      `There is already an installation here, and it is left as it is. ${cure}`,
    );
  }
  return earlier?.id;
}

async function checkShards({ manifest }: OpenedBackup, shards: Database[], earlierId?: string): Promise<void> {
  const needed = manifest.shards.length - 1;
  const cure = `Set POSTERN_SHARD_URLS to ${needed} empty databases.`;
  if (shards.length !== needed) {
    throw new PosternError('wrongShards', `The backup has ${needed} shards besides the main database. ${cure}`);
  }
  for (const [index, database] of shards.entries()) {
    await checkDurable(database, `shard ${index + 1} in POSTERN_SHARD_URLS`);
    const { installation = NO_INSTALLATION } = (await readShardIdentity(database)) ?? {};
    const isMain = (await database`select where to_regclass('installation') is not null`).length > 0;
    if (!isMain && (installation === NO_INSTALLATION || installation === earlierId)) continue;
    throw new PosternError(
      'installationExists',
      `The database of shard ${index + 1} is in use, and is left as it is. ${cure}`,
    );
  }
}

async function restoreObjects(
  { folder, snapshot, manifest }: OpenedBackup,
  target: ObjectStore,
  onProgress: (done: number, total: number) => void,
): Promise<string[]> {
  const source = openFileStore(join(folder, 'objects'));
  const missing: string[] = [];
  let done = 0;
  await forEachObject(objectsOf(snapshot), async (name) => {
    const bytes = await readSound(source, name);
    // An earlier try may have left a part of it.
    await target.delete(name);
    if (bytes) await target.put(name, [bytes]);
    else missing.push(name);
    onProgress(++done, manifest.objectCount);
  });
  if (done !== manifest.objectCount)
    throw new PosternError('badBackup', `The list of objects in ${snapshot} is cut short.`);
  return missing;
}

/** Sequences skip a number for each millisecond that the lost server may have run on, so that none is issued twice. */
async function restoreRows(
  { snapshot, manifest, masterKey }: OpenedBackup,
  shard: number,
  database: Database,
  elapsedMs: number,
) {
  const { layout, checksums } = theRow(manifest.shards.slice(shard));
  const rowsOf = ({ name }: Table) => readSealed(rowsPath(snapshot, shard, name), masterKey, checksums[name]);
  await createTables(database, layout);
  await scan(database, async (sql) => {
    await loadTables(sql, layout, rowsOf, elapsedMs);
    await beginEpoch(sql, elapsedMs);
    if (shard > 0) {
      await sql`update shard_identity set installation = ${NO_INSTALLATION}`;
      return;
    }
    // Under a new id it cannot be mistaken for the original, which may still be running. Nothing expires for a day,
    // since the restore may be meant to rescue it.
    await sql`
      update installation
      set id = gen_random_uuid(), blob_store = null, cold_store = null, is_restoring = true, collected_at = now()`;
    await sql`drop table unfinished_restore`;
  });
}
