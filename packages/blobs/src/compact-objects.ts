import { hash, randomBytes } from 'node:crypto';
import { rowsOf, transact } from '@postern/platform';
import { type BlobShelf, hashList, objectName } from './catalogue.ts';
import { isRetired, retiredMeanwhile } from './retire-objects.ts';

interface Stretch {
  hash: string;
  object: string;
  start: number;
  frames: number[];
}

/**
 * Copies the living blobs of some objects into a new one, still encrypted, and points their rows at it. The old objects
 * are then unused. Returns the size of the new one.
 */
export async function compactObjects(shelf: BlobShelf, objects: string[]): Promise<number> {
  const { database } = shelf;
  const stretches = await database<Stretch[]>`
    select encode(hash, 'hex') as hash, encode(object, 'hex') as object, start, frames
    from blobs where object = any(${hashList(database, objects)}) order by object, start`;
  if (stretches.length === 0) return 0;

  const chunks: Buffer[] = [];
  const moves: { hash: string; object: string; start: number }[] = [];
  let position = 0;
  for (const [object, group] of Map.groupBy(stretches, (stretch) => stretch.object)) {
    const stored = await shelf.objects.get(objectName(shelf, object));
    // Copying damage would give it a name that looks sound.
    if (hash('sha256', stored) !== object) continue;
    for (const { hash: blob, start, frames } of group) {
      const length = frames.reduce((sum, frame) => sum + frame, 0);
      chunks.push(Buffer.from(stored.subarray(start, start + length)));
      moves.push({ hash: `\\x${blob}`, object: `\\x${object}`, start: position });
      position += length;
    }
  }
  // The same blobs could be compacted twice, and a name must never come back.
  const bytes = Buffer.concat([...chunks, randomBytes(16)]);
  const target = hash('sha256', bytes);
  await shelf.objects.put(objectName(shelf, target), [bytes]);

  await transact(database, async (sql) => {
    // A blob that was destroyed and stored again meanwhile is in another object, under another key.
    const moved = await sql<{ isRetired: true | null }[]>`
      update blobs set (object, start) = (decode(${target}, 'hex'), move.start)
      from ${rowsOf(sql, 'blobs', moves)} move
      where (blobs.hash, blobs.object) = (move.hash, move.object)
      returning ${isRetired(sql, sql`blobs.object`)} as is_retired`;
    if (moved.some((row) => row.isRetired)) throw retiredMeanwhile();
  });
  return bytes.length;
}
