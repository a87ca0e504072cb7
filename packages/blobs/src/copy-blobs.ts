import { hash, randomBytes } from 'node:crypto';
import { inBatches } from '@postern/platform';
import { type BlobRecord, type BlobShelf, findBlobs, objectName } from './catalogue.ts';
import { readSealed } from './read-blobs.ts';
import type { StagedBlob } from './stage-blobs.ts';

const OBJECT_LIMITS = {
  maxItems: 100,
  maxWeight: 1 << 20,
  weigh: ({ frames }: BlobRecord) => frames.reduce((sum, frame) => sum + frame, 0),
};

/**
 * Stages on one shard what is staged or held on another, still compressed and encrypted. A blob that has been destroyed
 * meanwhile gets no records, so taking it fails.
 */
export async function copyBlobs(from: BlobShelf, to: BlobShelf, blobs: StagedBlob[]): Promise<StagedBlob[]> {
  const staged = new Map(blobs.flatMap(({ records }) => records.map((record) => [record.hash, record])));
  const lacking = new Map<string, BlobRecord>();
  for (let wanted = blobs.map((blob) => blob.hash); wanted.length > 0;) {
    const [there, here] = await Promise.all([findBlobs(to, wanted), findBlobs(from, wanted)]);
    const found = wanted.flatMap((each) => (there.has(each) ? [] : (here.get(each) ?? staged.get(each) ?? [])));
    for (const record of found) lacking.set(record.hash, record);
    wanted = found.flatMap(partsOf);
  }

  const written = new Map<string, BlobRecord>();
  for await (const group of inBatches(lacking.values(), OBJECT_LIMITS)) {
    for (const record of await writeObject(from, to, group)) written.set(record.hash, record);
  }
  const recordsOf = (blob: string): BlobRecord[] => {
    const record = written.get(blob);
    return record ? [record, ...partsOf(record).flatMap(recordsOf)] : [];
  };
  return blobs.map((blob) => ({ hash: blob.hash, shard: to.shard, records: recordsOf(blob.hash) }));
}

async function writeObject(from: BlobShelf, to: BlobShelf, records: BlobRecord[]): Promise<BlobRecord[]> {
  const sealed = await Promise.all(records.map((record) => readSealed(from, record)));
  // The same blobs could be copied twice, and a name must never come back.
  const bytes = Buffer.concat([...sealed, randomBytes(16)]);
  const object = hash('sha256', bytes);
  await to.objects.put(objectName(to, object), [bytes]);
  let end = 0;
  return records.map((record, index) => {
    const start = end;
    end += sealed[index]?.length ?? 0;
    return { ...record, object, start };
  });
}

function partsOf({ parts }: BlobRecord): string[] {
  return parts?.map((part) => part.hash) ?? [];
}
