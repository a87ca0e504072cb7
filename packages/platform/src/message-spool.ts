/**
 * Holds one message while it arrives. A small one stays in memory. A large one goes to a file that
 * has no name, under a key that only this object knows, so a crash leaves nothing behind to read.
 */
import { createCipheriv, createDecipheriv, randomBytes, randomUUID, type Cipheriv } from 'node:crypto';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { sweepAfter } from './collect-garbage.ts';
import type { MemoryBudget } from './memory-budget.ts';

export interface Content {
  /** The message as it was sent. */
  readonly bytes: Buffer;
  /** `prefix` and then `bytes`, usually without copying them. A second call overwrites the first result. */
  withPrefix(prefix: Buffer): Buffer;
}

interface SpoolFile {
  handle: FileHandle;
  key: Buffer;
  cipher: Cipheriv;
}

/** What any message may hold in memory. */
const OWN_BYTES = 256 * 1024;
/** A message may hold up to this much, as long as all of the thread's together stay below `SHARED_BYTES`. */
const BORROWED_BYTES = 4 * 2 ** 20;
const SHARED_BYTES = 32 * 2 ** 20;
/** Kept free in front of a message that is put together from pieces, for trace headers. */
const HEADROOM = Buffer.alloc(4 * 1024);
const CIPHER = 'aes-256-ctr';
/** Each key encrypts one stream, so the counter can start at zero. */
const COUNTER = Buffer.alloc(16);

export class MessageSpool {
  static #heldByAll = 0;
  readonly #folder: string;
  #chunks: Buffer[] = [];
  #chunkBytes = 0;
  #size = 0;
  #file: SpoolFile | undefined;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Tells whether the caller must now `flush` before it adds more. */
  add(chunk: Buffer): boolean {
    this.#chunks.push(chunk);
    this.#chunkBytes += chunk.length;
    this.#size += chunk.length;
    MessageSpool.#heldByAll += chunk.length;
    // A client that sends a byte at a time must not cost us an object for each.
    if (this.#chunks.length >= 1000) this.#chunks = [Buffer.concat(this.#chunks)];
    const mayBorrow = !this.#file && MessageSpool.#heldByAll < SHARED_BYTES;
    return this.#chunkBytes > (mayBorrow ? BORROWED_BYTES : OWN_BYTES);
  }

  async flush(): Promise<void> {
    const plain = Buffer.concat(this.#chunks);
    this.#dropChunks();
    this.#file ??= await createFile(this.#folder);
    await this.#file.handle.writeFile(this.#file.cipher.update(plain));
    sweepAfter(plain.length);
  }

  /** Gives the whole message to `use`. A large one first waits for room in `budget`, and holds it. */
  async read<Result>(budget: MemoryBudget, use: (content: Content) => Promise<Result>): Promise<Result> {
    sweepAfter(this.#size);
    const file = this.#file;
    if (!file) {
      const [first, second] = this.#chunks;
      if (first && !second) return use(contentOf(first, 0));
      const whole = Buffer.concat([HEADROOM, ...this.#chunks]);
      this.#chunks = [whole.subarray(HEADROOM.length)];
      return use(contentOf(whole, HEADROOM.length));
    }
    return budget.spend(this.#size, async () => use(await this.#readBack(file)));
  }

  async discard(): Promise<void> {
    this.#dropChunks();
    await this.#file?.handle.close();
  }

  #dropChunks(): void {
    MessageSpool.#heldByAll -= this.#chunkBytes;
    this.#chunks = [];
    this.#chunkBytes = 0;
  }

  async #readBack({ handle, key }: SpoolFile): Promise<Content> {
    const whole = Buffer.alloc(HEADROOM.length + this.#size);
    const decipher = createDecipheriv(CIPHER, key, COUNTER);
    const fileBytes = this.#size - this.#chunkBytes;
    for (let position = 0; position < fileBytes;) {
      const slice = whole.subarray(HEADROOM.length + position);
      const wanted = Math.min(4 * OWN_BYTES, fileBytes - position);
      const { bytesRead } = await handle.read(slice, 0, wanted, position);
      if (bytesRead === 0) throw new Error('The spool file is shorter than the message');
      decipher.update(slice.subarray(0, bytesRead)).copy(slice);
      sweepAfter(bytesRead);
      position += bytesRead;
    }
    Buffer.concat(this.#chunks).copy(whole, HEADROOM.length + fileBytes);
    return contentOf(whole, HEADROOM.length);
  }
}

async function createFile(folder: string): Promise<SpoolFile> {
  const path = join(folder, randomUUID());
  const handle = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
  } catch (error) {
    await handle.close();
    throw error;
  }
  const key = randomBytes(32);
  return { handle, key, cipher: createCipheriv(CIPHER, key, COUNTER) };
}

function contentOf(whole: Buffer, headroom: number): Content {
  const bytes = whole.subarray(headroom);
  return {
    bytes,
    withPrefix(prefix) {
      if (prefix.length > headroom) return Buffer.concat([prefix, bytes]);
      const prefixed = whole.subarray(headroom - prefix.length);
      prefix.copy(prefixed);
      return prefixed;
    },
  };
}
