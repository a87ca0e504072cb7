import { createHash } from 'node:crypto';
import type { BlobShelf } from './catalogue.ts';
import { hashOf, type Piece } from './split-content.ts';
import { type StagedBlob, storePieces } from './stage-blobs.ts';

const PIECE_BYTES = 4 * 2 ** 20;

/**
 * As `stageBlobs`, for content that arrives slowly: it is stored piece by piece, and only one piece is held. With no
 * spares to fall back on, it stores even what the shard has. The older copy wins, and the newer is collected.
 */
export async function stageStream(
  shelf: BlobShelf,
  content: AsyncIterable<Buffer> | Iterable<Buffer>,
): Promise<StagedBlob & { size: number }> {
  const digest = createHash('sha256');
  const records: StagedBlob['records'] = [];
  const store = async (piece: Piece) => records.push(...(await storePieces(shelf, [piece])));
  const parts: Piece['parts'] = [];
  let held: Buffer[] = [];
  let heldBytes = 0;
  let size = 0;

  for await (const chunk of content) {
    if (chunk.length === 0) continue;
    if (heldBytes >= PIECE_BYTES) {
      const ownBytes = Buffer.concat(held);
      const hash = hashOf(ownBytes);
      [held, heldBytes] = [[], 0];
      parts.push({ at: 0, hash });
      await store({ hash, ownBytes, parts: [] });
    }
    // A client that sends a byte at a time must not cost an object for each.
    if (held.length >= 1000) held = [Buffer.concat(held)];
    held.push(chunk);
    digest.update(chunk);
    heldBytes += chunk.length;
    size += chunk.length;
  }

  // The blob's own bytes are its tail, and the earlier pieces are spliced in before them.
  const hash = digest.digest('hex');
  await store({ hash, ownBytes: Buffer.concat(held), parts });
  return { hash, shard: shelf.shard, records, size };
}
