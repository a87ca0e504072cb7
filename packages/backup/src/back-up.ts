import { existsSync } from 'node:fs';
import { open, readdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listObjectsInUse, type ObjectStore } from '@postern/blobs';
import { holding, inBatches, makeFolder, PosternError, syncFolder, theRow } from '@postern/platform';
import { listSpooled, SPOOL_HOLD } from '@postern/queue';
import { checkInstallation, holdingObjects, listRoots, type Stores } from '@postern/stores';
import { forEachObject, readSound } from './copy-objects.ts';
import { openSnapshots } from './open-snapshots.ts';
import { writeSealed } from './sealed-file.ts';
import {
  listSnapshots,
  type Manifest,
  objectListPath,
  objectsOf,
  prune,
  readManifest,
  rowsPath,
  snapshotPath,
  writeManifest,
} from './snapshots.ts';
import { describeDatabase, readTable } from './tables.ts';

export interface BackupOptions {
  /** How many snapshots the folder keeps. By default all. */
  keep?: number | undefined;
  onProgress?(done: number, total: number): void;
}

export interface Backup {
  snapshot: string;
  /** Of the master key that opens it. */
  fingerprints: string[];
  objects: number;
  newObjects: number;
  newBytes: number;
  /** Objects that the rows need, and that the blob store has lost or damaged. */
  missing: string[];
}

/**
 * Copies the rows as they are at one moment, and every object that they name, while mail flows. The holds are taken
 * before that moment, so no such object is deleted before it is copied. A crash leaves the earlier snapshots whole.
 */
export async function backUp(stores: Stores, folder: string, options: BackupOptions = {}): Promise<Backup> {
  const { database, objects } = stores;
  await checkInstallation(stores);
  return holdingObjects(stores.mailstore, async () => {
    await checkFolder(folder, stores.masterKey.fingerprint);
    const takenAt = new Date().toISOString();
    const name = takenAt.replace(/[-:]/g, '');
    const snapshot = snapshotPath(folder, name);
    await makeFolder(snapshot);

    const copier = new Copier(objects, join(folder, 'objects'));
    const manifest = await holding(database, SPOOL_HOLD, async () => {
      const dumped = await dumpRows(stores, snapshot, takenAt);
      await forEachObject(onlySpooled(objectsOf(snapshot)), (object) => copier.copy(object));
      return dumped;
    });
    let done = 0;
    await forEachObject(objectsOf(snapshot), async (object) => {
      await copier.copy(object);
      options.onProgress?.(++done, manifest.objectCount);
    });
    await copier.sync();
    await writeManifest(snapshot, manifest);

    const missing = [...copier.missing];
    // An earlier snapshot may be the only sound one.
    await prune(folder, missing.length > 0 ? Infinity : (options.keep ?? Infinity));
    const fingerprints = manifest.roots.map(({ fingerprint }) => fingerprint);
    const { newObjects, newBytes } = copier;
    return { snapshot: name, fingerprints, objects: manifest.objectCount, newObjects, newBytes, missing };
  });
}

/** Old snapshots' objects are deleted from the folder, so it must be ours alone. */
async function checkFolder(folder: string, installation: string): Promise<void> {
  await makeFolder(folder);
  const names = await readdir(folder);
  const newest = (await listSnapshots(folder)).at(-1);
  const isOurs = newest
    ? (await readManifest(snapshotPath(folder, newest))).installation === installation
    : names.includes('snapshots') || names.every((name) => /^(\.|lost\+found$|master\.key)/.test(name));
  if (!isOurs)
    throw new PosternError(
      'folderInUse',
      `${folder} holds something other than this server's backups. Name a new folder.`,
    );
}

async function dumpRows(stores: Stores, snapshot: string, takenAt: string): Promise<Manifest> {
  const { masterKey, mailstore } = stores;
  await using cleanUp = new AsyncDisposableStack();
  const snapshots = await openSnapshots(mailstore.shards.all(), cleanUp);
  const main = theRow(snapshots).sql;
  const roots = (await listRoots(main)).map(({ fingerprint, wrapped }) => ({
    fingerprint,
    wrapped: wrapped.toString('hex'),
  }));
  const shards: Manifest['shards'] = [];
  for (const { shelf, sql } of snapshots) {
    const layout = await describeDatabase(sql);
    const checksums: Record<string, string> = {};
    for (const table of layout.tables) {
      const path = rowsPath(snapshot, shelf.shard, table.name);
      checksums[table.name] = await writeSealed(path, masterKey, readTable(sql, table));
    }
    shards.push({ layout, checksums });
  }

  await using list = await open(objectListPath(snapshot), 'wx', 0o600);
  let objectCount = 0;
  for (const names of [await listSpooled(main), ...snapshots.map(({ shelf, sql }) => listObjectsInUse(shelf, sql))]) {
    for await (const page of inBatches(names, { maxItems: 5000 })) {
      await list.writeFile(`${page.join('\n')}\n`);
      objectCount += page.length;
    }
  }
  await list.sync();
  return { takenAt, installation: masterKey.fingerprint, roots, shards, objectCount };
}

async function* onlySpooled(names: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const name of names) if (name.startsWith('spool/')) yield name;
}

/** Objects never change, so one that the folder has is not read again. A file gets its name only when it is whole. */
class Copier {
  readonly missing = new Set<string>();
  newObjects = 0;
  newBytes = 0;
  readonly #from: ObjectStore;
  readonly #root: string;
  readonly #folders = new Set<string>();

  constructor(from: ObjectStore, root: string) {
    this.#from = from;
    this.#root = root;
  }

  async copy(name: string): Promise<void> {
    const path = join(this.#root, name);
    if (existsSync(path)) return;
    const bytes = await readSound(this.#from, name);
    if (!bytes) return void this.missing.add(name);
    if (!this.#folders.has(dirname(path))) await makeFolder(dirname(path));
    this.#folders.add(dirname(path));
    await writeFile(`${path}.draft`, bytes, { mode: 0o600, flush: true });
    await rename(`${path}.draft`, path);
    this.newObjects++;
    this.newBytes += bytes.length;
  }

  async sync(): Promise<void> {
    for (const folder of this.#folders) await syncFolder(folder);
  }
}
