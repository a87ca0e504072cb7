/** A blob is stored as frames, each compressed and then encrypted, so that a reader holds one frame at a time. */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { seal, unseal } from '@postern/platform';
import { DICTIONARY } from './dictionary.ts';

const FRAME_BYTES = 1 << 20;

/** Each frame is returned as the chunks that make it up. */
export async function sealFrames(key: Buffer, bytes: Buffer): Promise<Buffer[][]> {
  const frames: Buffer[][] = [];
  do {
    if (frames.length > 0) await yieldToOthers();
    const plain = bytes.subarray(frames.length * FRAME_BYTES, (frames.length + 1) * FRAME_BYTES);
    frames.push(
      seal(key, nonceOf(frames.length), [
        zstdCompressSync(plain, { dictionary: DICTIONARY, chunkSize: plain.length + 1024 }),
      ]),
    );
  } while (frames.length * FRAME_BYTES < bytes.length);
  return frames;
}

export function openFrame(key: Buffer, index: number, frame: Buffer): Buffer {
  return zstdDecompressSync(unseal(key, nonceOf(index), frame), { dictionary: DICTIONARY });
}

/** A key serves one blob, so the frame's number is nonce enough, and frames cannot be reordered. */
function nonceOf(index: number): Buffer {
  const nonce = Buffer.alloc(12);
  nonce.writeUInt32BE(index, 8);
  return nonce;
}
