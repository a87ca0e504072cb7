/** Reads messages for all sessions, and remembers for a short while what is likely to be asked for next. */
import { type AccountReader, type Entry, findContents, holdingMessages, readContents } from '@postern/mailstore';
import { MIME_LIMITS } from '@postern/mime';
import { LRUCache } from 'lru-cache';

const MB = 2 ** 20;
/** A larger message is never held while a client is waited for. */
export const SMALL_BYTES = MB / 2;
/** For messages that are read and held together. */
export const BATCH_LIMITS = { maxItems: 250, maxWeight: MB, weigh: ({ entry }: { entry: Entry }) => entry.size };
const SLICE_BYTES = MB / 4;

export class Contents {
  /** Large messages, which clients fetch a piece at a time. */
  readonly #messages = new LRUCache<Entry, Buffer>({
    maxSize: 72 * MB,
    sizeCalculation: ({ length }) => length + 500,
    ttl: 10_000,
    ttlAutopurge: true,
  });
  /** Envelopes and structures, by the name of their form. */
  readonly descriptions = new LRUCache<Entry, Record<string, string>>({
    maxSize: 24 * MB,
    sizeCalculation: (forms) => Object.values(forms).reduce((sum, { length }) => sum + length, 200),
  });

  /** Undefined if the message is gone. `use` should keep nothing of its bytes. */
  withLarge<T>(reader: AccountReader, entry: Entry, use: (raw: Buffer) => T): Promise<T | undefined> {
    return holdingMessages(entry.size, async () => {
      const raw = this.#messages.get(entry) ?? (await readContents(reader, [entry.key])).get(entry.key);
      this.#messages.set(entry, raw);
      return raw && use(raw);
    });
  }

  /** The start of a message, with all of its header. Undefined if it is gone. */
  async readOpening(reader: AccountReader, entry: Entry): Promise<Buffer | undefined> {
    const [content] = await findContents(reader, [entry.key]);
    if (!content) return undefined;
    let opening = Buffer.alloc(0);
    for await (const chunk of reader.streamMessage(content)) {
      opening = Buffer.concat([opening, chunk]);
      if (opening.length > MIME_LIMITS.headerBytes || opening.includes('\n\r\n') || opening.includes('\n\n')) break;
    }
    return opening;
  }

  /** A stretch of a large message, holding little of it at a time. It ends early if the message is gone. */
  async *stream(reader: AccountReader, entry: Entry, start: number, end: number): AsyncGenerator<Buffer> {
    let at = start;
    while (at < end) {
      const slice = this.#copy(entry, at, Math.min(end, at + SLICE_BYTES));
      if (!slice?.length) break;
      yield slice;
      at += slice.length;
    }
    const [content] = at < end ? await findContents(reader, [entry.key]) : [];
    if (content) yield* cut(reader.streamMessage(content), at, end);
  }

  #copy(entry: Entry, start: number, end: number): Buffer | undefined {
    const raw = this.#messages.get(entry, { updateAgeOnGet: true });
    return raw && Buffer.from(raw.subarray(start, end));
  }
}

/** Small messages, without those that are gone. */
export async function readSmall(reader: AccountReader, entries: Entry[]): Promise<Map<Entry, Buffer>> {
  const found = new Map<Entry, Buffer>();
  if (entries.length === 0) return found;
  const read = await readContents(
    reader,
    entries.map(({ key }) => key),
  );
  for (const entry of entries) {
    const raw = read.get(entry.key);
    if (raw) found.set(entry, raw);
  }
  return found;
}

export function isSmall({ size }: Entry): boolean {
  return size <= SMALL_BYTES;
}

export async function* cut(chunks: AsyncIterable<Buffer>, start: number, end: number): AsyncGenerator<Buffer> {
  let offset = 0;
  for await (const chunk of chunks) {
    if (offset + chunk.length > start) yield chunk.subarray(Math.max(0, start - offset), end - offset);
    offset += chunk.length;
    if (offset >= end) return;
  }
}
