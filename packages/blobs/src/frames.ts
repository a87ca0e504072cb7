/** A blob is stored as frames, each compressed and then encrypted, so that a reader holds one frame at a time. */
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { promisify } from 'node:util';
import { constants, zstdCompressSync, zstdDecompress, zstdDecompressSync } from 'node:zlib';
import { seal, sweepAfter, unseal } from '@postern/platform';
import { DICTIONARY } from './dictionary.ts';

const FRAME_BYTES = 1 << 20;
/** Less is decompressed sooner than another thread could be woken. */
const INLINE_BYTES = 64 * 1024;
/** zlib wants room to spare in its output, or it goes round again. */
const SPARE_BYTES = 64;
/** Up to this size, level 4 searches the dictionary harder than the default does: 4% smaller, for some 20 µs. */
const SMALL_BYTES = 16 * 1024;
const THOROUGH = { [constants.ZSTD_c_compressionLevel]: 4 };
const decompress = promisify(zstdDecompress);

/** Each frame is returned as the chunks that make it up. */
export async function sealFrames(key: Buffer, bytes: Buffer): Promise<Buffer[][]> {
  const frames: Buffer[][] = [];
  do {
    if (frames.length > 0) await yieldToOthers();
    const plain = bytes.subarray(frames.length * FRAME_BYTES, (frames.length + 1) * FRAME_BYTES);
    const params = plain.length <= SMALL_BYTES ? THOROUGH : {};
    const options = { dictionary: DICTIONARY, params, pledgedSrcSize: plain.length, chunkSize: plain.length + 1024 };
    frames.push(seal(key, nonceOf(frames.length), [zstdCompressSync(plain, options)]));
    if (bytes.length > FRAME_BYTES) sweepAfter(plain.length);
  } while (frames.length * FRAME_BYTES < bytes.length);
  return frames;
}

/** The result is still compressed. Throws if the frame was changed. */
export function decryptFrame(key: Buffer, index: number, frame: Buffer): Buffer {
  return unseal(key, nonceOf(index), frame);
}

/**
 * Setting zstd up costs twice as much as a small message does, so the frames go through it as one stream. The results
 * are views of one buffer.
 */
export async function expandFrames(frames: Buffer[]): Promise<Buffer[]> {
  if (frames.length === 0) return [];
  const total = frames.reduce((sum, frame) => sum + contentSize(frame), 0);
  sweepAfter(total);
  const joined = await expand(Buffer.concat(frames), total);
  if (joined.length !== total) throw new Error(`Frames of ${total} bytes expanded to ${joined.length}.`);
  let end = 0;
  return frames.map((frame) => {
    const size = contentSize(frame);
    end += size;
    return joined.subarray(end - size, end);
  });
}

async function expand(stream: Buffer<ArrayBuffer>, size: number): Promise<Buffer> {
  if (size <= INLINE_BYTES) return zstdDecompressSync(stream, optionsFor(size));
  const plain = await decompress(stream, optionsFor(size));
  takeFromZlib(stream);
  return takeFromZlib(plain);
}

/** zlib keeps its input and output alive until a full collection. This moves the memory, uncopied, out of its reach. */
function takeFromZlib(bytes: Buffer<ArrayBuffer>): Buffer {
  const { buffer, byteOffset, length } = bytes;
  return length > Buffer.poolSize ? Buffer.from(buffer.transfer(), byteOffset, length) : bytes;
}

function optionsFor(size: number) {
  return { dictionary: DICTIONARY, chunkSize: size + SPARE_BYTES };
}

/** RFC 8878 §3.1.1.1. Ours are single segments without a dictionary id, so the size follows the descriptor. */
function contentSize(frame: Buffer): number {
  const width = 1 << (frame.readUInt8(4) >> 6);
  return frame.readUIntLE(5, width) + (width === 2 ? 256 : 0);
}

/** A key serves one blob, so the frame's number is nonce enough, and frames cannot be reordered. */
function nonceOf(index: number): Buffer {
  const nonce = Buffer.allocUnsafe(12).fill(0);
  nonce.writeUInt32BE(index, 8);
  return nonce;
}
