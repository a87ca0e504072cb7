/** Gives back the space of destroyed blobs. Deliveries, readers and backups may run beside it. */
import { basename } from 'node:path';
import { DAY_MS, inBatches } from '@postern/platform';
import { type BlobShelf, hashList } from './catalogue.ts';
import { compactObjects } from './compact-objects.ts';
import type { StoredObject } from './object-store.ts';
import { deleteUnused, forgetRetired } from './retire-objects.ts';

const PAGE_OBJECTS = 500;
const COLD_AFTER_MS = 30 * DAY_MS;
const COMPACTED_LIMITS = { maxItems: 200, maxWeight: 4 << 20, weigh: ({ liveBytes }: Measured) => liveBytes };

export interface Collection {
  objectsDeleted: number;
  objectsCompacted: number;
  objectsMadeCold: number;
  bytesFreed: number;
  /** A backup, a check or a long write was running, and some objects are left for the next time. */
  wasHeld: boolean;
}

export interface CollectOptions {
  now: number;
  /** Newer objects are left alone, so that a writer seldom has to store its bytes again. */
  writtenBefore: number;
  signal?: AbortSignal | undefined;
}

interface Measured extends StoredObject {
  object: string;
  liveBytes: number;
}

export async function collectObjects(shelf: BlobShelf, options: CollectOptions, tally: Collection): Promise<void> {
  const { now, writtenBefore, signal } = options;
  async function remove(listed: Measured[]): Promise<void> {
    const sizes = new Map(listed.map(({ object, size }) => [object, size]));
    const deleted = sizes.size > 0 ? await deleteUnused(shelf, [...sizes.keys()]) : [];
    tally.wasHeld ||= deleted === null;
    tally.objectsDeleted += deleted?.length ?? 0;
    for (const object of deleted ?? []) tally.bytesFreed += sizes.get(object) ?? 0;
  }

  await forgetRetired(shelf, now);
  // Whatever can be deleted goes first, since compaction needs room.
  const sparse: Measured[] = [];
  for await (const page of inBatches(shelf.objects.list(`blobs/${shelf.shard}`), { maxItems: PAGE_OBJECTS })) {
    if (signal?.aborted) return;
    const settled = page.filter(({ writtenAt }) => writtenAt.getTime() < writtenBefore);
    const { unused = [], thin = [], full = [] } = Object.groupBy(await measure(shelf, settled), fillOf);
    await remove(unused);
    sparse.push(...thin);
    for (const { name, writtenAt, isCold } of full) {
      if (!shelf.objects.tiers || isCold || writtenAt.getTime() > now - COLD_AFTER_MS || signal?.aborted) continue;
      await shelf.objects.tiers.makeCold(name);
      tally.objectsMadeCold++;
    }
  }
  for await (const group of inBatches(sparse, COMPACTED_LIMITS)) {
    if (signal?.aborted || tally.wasHeld) return;
    const objects = group.map(({ object }) => object);
    tally.bytesFreed -= await compactObjects(shelf, objects);
    tally.objectsCompacted += group.length;
    await remove(group);
  }
}

/** An object is rewritten once half of it is dead, so no byte is copied more often than it pays for. */
function fillOf({ liveBytes, size }: Measured): 'unused' | 'thin' | 'full' {
  if (liveBytes === 0) return 'unused';
  return liveBytes * 2 <= size ? 'thin' : 'full';
}

/** A file that is not ours is passed over. */
async function measure({ database: sql }: BlobShelf, listed: StoredObject[]): Promise<Measured[]> {
  const ours = listed
    .map((stored) => ({ ...stored, object: basename(stored.name) }))
    .filter(({ object }) => /^[0-9a-f]{64}$/.test(object));
  const objects = ours.map(({ object }) => object);
  const rows = await sql<{ object: string; liveBytes: number }[]>`
    select encode(object, 'hex') as object, sum(frame::int) as live_bytes
    from blobs, json_array_elements_text(frames) frame
    where object = any(${hashList(sql, objects)}) group by blobs.object`;
  const live = new Map(rows.map(({ object, liveBytes }) => [object, liveBytes]));
  return ours.map((stored) => ({ ...stored, liveBytes: live.get(stored.object) ?? 0 }));
}
