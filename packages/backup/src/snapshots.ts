/**
 * A backup folder holds objects/, which all its snapshots share, and snapshots/TIME/ with the rows and the names of the
 * objects that they need. A snapshot exists once its manifest does, and that is written last.
 */
import { createReadStream, existsSync } from 'node:fs';
import { readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { openFileStore } from '@postern/blobs';
import { describeError, PosternError, syncFolder } from '@postern/platform';
import { z } from 'zod';
import { layoutSchema } from './tables.ts';

const MANIFEST = 'manifest.json';
const SNAPSHOT_NAME = /^\d{8}T\d{6}\.\d{3}Z$/;

const manifestSchema = z.object({
  takenAt: z.iso.datetime(),
  /** The fingerprint of the root secret, which a restore or a new master key does not change. */
  installation: z.string(),
  roots: z.array(z.object({ fingerprint: z.string(), wrapped: z.hex() })),
  /** In order, from the main database on. The checksums are by table. */
  shards: z.array(z.object({ layout: layoutSchema, checksums: z.record(z.string(), z.string()) })).min(1),
  objectCount: z.int(),
});

export type Manifest = z.output<typeof manifestSchema>;

export function snapshotPath(folder: string, name = ''): string {
  return join(folder, 'snapshots', name);
}

export function rowsPath(snapshot: string, shard: number, table: string): string {
  return join(snapshot, shard === 0 ? `${table}.rows` : `${table}.${shard}.rows`);
}

export function objectListPath(snapshot: string): string {
  return join(snapshot, 'objects.txt');
}

/** The whole ones, oldest first. */
export async function listSnapshots(folder: string): Promise<string[]> {
  return (await listBegun(folder)).filter((name) => existsSync(join(snapshotPath(folder, name), MANIFEST)));
}

export async function readManifest(snapshot: string): Promise<Manifest> {
  try {
    return manifestSchema.parse(JSON.parse(await readFile(join(snapshot, MANIFEST), 'utf8')));
  } catch (error) {
    throw new PosternError('badBackup', `The manifest of ${snapshot} cannot be read: ${describeError(error)}`);
  }
}

export async function writeManifest(snapshot: string, manifest: Manifest): Promise<void> {
  const draft = join(snapshot, `${MANIFEST}.draft`);
  await writeFile(draft, JSON.stringify(manifest, null, 2), { mode: 0o600, flush: true });
  await syncFolder(snapshot);
  await rename(draft, join(snapshot, MANIFEST));
  await Promise.all([syncFolder(snapshot), syncFolder(dirname(snapshot))]);
}

export async function* objectsOf(snapshot: string): AsyncGenerator<string> {
  for await (const name of createInterface(createReadStream(objectListPath(snapshot)))) {
    if (!/^(blobs|spool)(\/[\w-]+)+$/.test(name))
      throw new PosternError('badBackup', `${objectListPath(snapshot)} is damaged.`);
    yield name;
  }
}

/** Removes all but the newest `keep` snapshots, any that were cut short, and the objects that only those needed. */
export async function prune(folder: string, keep: number): Promise<void> {
  const kept = (await listSnapshots(folder)).slice(-keep);
  for (const name of (await listBegun(folder)).filter((each) => !kept.includes(each))) {
    await rm(join(snapshotPath(folder, name), MANIFEST), { force: true });
    await rm(snapshotPath(folder, name), { recursive: true });
  }
  if (keep === Infinity) return;

  const needed = new Set<string>();
  for (const name of kept) for await (const object of objectsOf(snapshotPath(folder, name))) needed.add(object);
  const objects = openFileStore(join(folder, 'objects'));
  for (const kind of ['blobs', 'spool']) {
    for await (const { name } of objects.list(kind)) if (!needed.has(name)) await objects.delete(name);
  }
}

async function listBegun(folder: string): Promise<string[]> {
  if (!existsSync(snapshotPath(folder))) return [];
  return (await readdir(snapshotPath(folder))).filter((name) => SNAPSHOT_NAME.test(name)).toSorted();
}
