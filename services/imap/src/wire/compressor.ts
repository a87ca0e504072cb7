/**
 * The sending half of COMPRESS=DEFLATE (RFC 4978). Each write is deflated by itself, with the text before it as its
 * dictionary, so a quiet connection holds only that text.
 */
import { Writable } from 'node:stream';
import { constants, deflateRaw, deflateRawSync } from 'node:zlib';

type Done = (error?: Error | null) => void;

const WINDOW_BITS = 13;
const WINDOW_BYTES = 2 ** WINDOW_BITS;
const OPTIONS = { level: 1, windowBits: WINDOW_BITS, memLevel: 6, finishFlush: constants.Z_SYNC_FLUSH };
const SAMPLE_BYTES = 2 ** 20;
/** 100 Mbit/s. Past this it is deflating that the client waits for, and not the network. */
const FAST_BYTES_PER_MS = 12_500;
const STORED_BLOCK_BYTES = 0xffff;

export class Compressor extends Writable {
  readonly #socket: Writable;
  #window = Buffer.alloc(0);
  #sample = { since: performance.now(), bytes: 0 };
  #isFast = false;

  constructor(socket: Writable) {
    super();
    this.#socket = socket;
  }

  override _write(plain: Buffer, _: string, done: Done): void {
    const dictionary = this.#window;
    const kept = dictionary.subarray(Math.max(0, dictionary.length + plain.length - WINDOW_BYTES));
    this.#window = Buffer.concat([kept, plain.subarray(-WINDOW_BYTES)]);
    this.#measure(plain.length);
    if (this.#isFast) return this.#store(plain, done);
    deflateRaw(plain, { ...OPTIONS, dictionary }, (error, deflated) => {
      if (error) done(error);
      else this.#socket.write(deflated, done);
    });
  }

  override _final(done: Done): void {
    this.#socket.end(deflateRawSync(''), done);
  }

  #store(plain: Buffer, done: Done): void {
    this.#socket.cork();
    for (let at = 0; at < plain.length; at += STORED_BLOCK_BYTES) {
      const block = plain.subarray(at, at + STORED_BLOCK_BYTES);
      this.#socket.write(storedBlockHeader(block.length));
      this.#socket.write(block, at + block.length === plain.length ? done : undefined);
    }
    this.#socket.uncork();
  }

  #measure(bytes: number): void {
    const now = performance.now();
    const isOverdue = now - this.#sample.since > SAMPLE_BYTES / FAST_BYTES_PER_MS;
    this.#sample.bytes += bytes;
    if (!isOverdue && this.#sample.bytes < SAMPLE_BYTES) return;
    this.#isFast = !isOverdue;
    this.#sample = { since: now, bytes: 0 };
  }
}

/** RFC 1951 §3.2.4. A sync flush has left the stream at the start of a byte. */
function storedBlockHeader(length: number): Buffer {
  const header = Buffer.alloc(5);
  header.writeUInt16LE(length, 1);
  header.writeUInt16LE(length ^ 0xffff, 3);
  return header;
}
