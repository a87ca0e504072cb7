/** A stream of bytes as a file of frames, each compressed and encrypted, with its length before it. */
import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { describeError, inBatches, type MasterKey, PosternError } from '@postern/platform';

const FRAME_LIMITS = { maxItems: Infinity, maxWeight: 1 << 20, weigh: (chunk: Buffer) => chunk.length };

/** Returns the SHA-256 of the frames, by which a file that lost some is known. */
export async function writeSealed(path: string, key: MasterKey, chunks: AsyncIterable<Buffer>): Promise<string> {
  await using file = await open(path, 'wx', 0o600);
  const digest = createHash('sha256');
  for await (const batch of inBatches(chunks, FRAME_LIMITS)) {
    const frame = key.wrap(zstdCompressSync(Buffer.concat(batch)));
    const length = Buffer.alloc(4);
    length.writeUInt32BE(frame.length);
    digest.update(frame);
    await file.writeFile(Buffer.concat([length, frame]));
  }
  await file.sync();
  return digest.digest('hex');
}

export async function* readSealed(path: string, key: MasterKey, sha256: string | undefined): AsyncGenerator<Buffer> {
  try {
    await using file = await open(path, 'r');
    const digest = createHash('sha256');
    for (let left = (await file.stat()).size; left > 0;) {
      const length = (await file.read(Buffer.alloc(4))).buffer.readUInt32BE();
      if ((left -= 4 + length) < 0) break;
      const { buffer: frame } = await file.read(Buffer.alloc(length));
      digest.update(frame);
      yield zstdDecompressSync(key.unwrap(frame));
    }
    if (digest.digest('hex') !== sha256) throw new Error('its checksum is wrong');
  } catch (error) {
    const cure = 'Try an earlier one with --snapshot.';
    throw new PosternError('badBackup', `${path} is damaged (${describeError(error)}). ${cure}`);
  }
}
