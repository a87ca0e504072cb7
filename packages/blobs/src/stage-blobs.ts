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
  const written = await storePieces(
    shelf,
    splits.flatMap(([, pieces]) => pieces),
  );
  const records = new Map(written.map((record) => [record.hash, record]));
  return splits.map(([hash, pieces]) => ({
    hash,
    shard: shelf.shard,
    records: pieces.flatMap((piece) => records.get(piece.hash) ?? []),
  }));
}

/** Writes the pieces that the shard does not hold yet, and gives their catalogue rows. */
export async function storePieces(shelf: BlobShelf, pieces: Piece[]): Promise<BlobRecord[]> {
  const distinct = new Map(pieces.map((piece) => [piece.hash, piece]));
  const known = await findBlobs(shelf, [...distinct.keys()]);
  const missing = [...distinct.values()].filter(({ hash }) => !known.has(hash));

  const small = missing.filter(({ ownBytes }) => ownBytes.length < LARGE_BYTES);
  const large = missing.filter(({ ownBytes }) => ownBytes.length >= LARGE_BYTES);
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
