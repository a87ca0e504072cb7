import { createHash } from 'node:crypto';
import { newKeys } from './blob-keys.ts';
import { type BlobRecord, type BlobShelf, findBlobs, objectName } from './catalogue.ts';
import { sealFrames } from './frames.ts';
import { type Content, hashOf, LARGE_BYTES, type Piece, splitContent } from './split-content.ts';

/** Bytes that are safely stored, and that nothing refers to yet. */
export interface StagedBlob {
  hash: string;
  /** Left out for a blob that the account already holds. */
  shard?: number;
  /** Catalogue rows for whichever of it and its parts were not already there. */
  records: BlobRecord[];
  /** The others. Nothing holds them until the reference is taken, so they may yet have to be stored. */
  spares?: Piece[];
}

/**
 * Stores what the shard does not hold yet; the small blobs share one object. This is the first of two steps:
 * `changeReferences` then enters the keys. A crash between the two leaves an object that nobody can read.
 */
export async function stageBlobs(shelf: BlobShelf, contents: Content[]): Promise<StagedBlob[]> {
  const splits: [whole: string, pieces: Piece[]][] = [];
  for (const content of contents) {
    const hash = hashOf(content.bytes);
    splits.push([hash, await splitContent(content, hash)]);
  }
  const distinct = new Map(splits.flatMap(([, pieces]) => pieces.map((piece) => [piece.hash, piece])));
  const known = await findBlobs(shelf, [...distinct.keys()]);
  const missing = [...distinct.values()].filter(({ hash }) => !known.has(hash));
  const records = new Map((await storePieces(shelf, missing)).map((record) => [record.hash, record]));
  return splits.map(([hash, pieces]) => ({
    hash,
    shard: shelf.shard,
    records: pieces.flatMap((piece) => records.get(piece.hash) ?? []),
    spares: pieces.filter((piece) => known.has(piece.hash)),
  }));
}

/** After this, the blobs can be taken whatever is destroyed meanwhile. Tells whether there was anything to store. */
export async function storeSpares(shelf: BlobShelf, blobs: StagedBlob[]): Promise<boolean> {
  const hasSpares = blobs.some(({ spares = [] }) => spares.length > 0);
  for (const blob of blobs) blob.records.push(...(await storePieces(shelf, blob.spares?.splice(0) ?? [])));
  return hasSpares;
}

/** Gives the catalogue rows of what it has written. */
export async function storePieces(shelf: BlobShelf, pieces: Piece[]): Promise<BlobRecord[]> {
  const small = pieces.filter(({ ownBytes }) => ownBytes.length < LARGE_BYTES);
  const large = pieces.filter(({ ownBytes }) => ownBytes.length >= LARGE_BYTES);
  const groups = [small, ...large.map((piece) => [piece])].filter((group) => group.length > 0);
  const written = await Promise.all(groups.map((group) => writeObject(shelf, group)));
  return written.flat();
}

async function writeObject(shelf: BlobShelf, pieces: Piece[]): Promise<BlobRecord[]> {
  const { wrappedAt, keyAt } = newKeys(shelf.masterKey, pieces.length);
  const records: Omit<BlobRecord, 'object'>[] = [];
  const chunks: Buffer[] = [];
  let start = 0;
  for (const [index, { hash, ownBytes, parts }] of pieces.entries()) {
    const sealed = await sealFrames(keyAt(index), ownBytes);
    const frames = sealed.map(totalLength);
    records.push({ hash, key: wrappedAt(index), start, frames, parts: parts.length > 0 ? parts : null });
    chunks.push(...sealed.flat());
    start += totalLength(sealed.flat());
  }
  const object = chunks.reduce((digest, chunk) => digest.update(chunk), createHash('sha256')).digest('hex');
  await shelf.objects.put(objectName(shelf, object), chunks);
  return records.map((record) => ({ ...record, object }));
}

function totalLength(chunks: Buffer[]): number {
  return chunks.reduce((sum, chunk) => sum + chunk.length, 0);
}
