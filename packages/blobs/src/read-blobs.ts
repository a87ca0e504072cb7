/** Knowing a hash grants nothing: callers take hashes only from rows of the account that is asking. */
import { PosternError } from '@postern/platform';
import { encodeLines } from './base64-lines.ts';
import { type BlobRecord, type BlobShelf, findBlobs, objectName } from './catalogue.ts';
import { openFrame } from './frames.ts';

/** The content of each blob, in the order asked for. */
export async function readBlobs(shelf: BlobShelf, hashes: string[]): Promise<Buffer[]> {
  const records = await findBlobs(shelf, hashes);
  return Promise.all(hashes.map((hash) => gather(contentOf(shelf, records.get(hash) ?? missing(hash)))));
}

/** The content of a blob, holding about a megabyte at a time. */
export async function* streamBlob(shelf: BlobShelf, hash: string): AsyncGenerator<Buffer> {
  const records = await findBlobs(shelf, [hash]);
  yield* contentOf(shelf, records.get(hash) ?? missing(hash));
}

async function* contentOf(shelf: BlobShelf, record: BlobRecord): AsyncGenerator<Buffer> {
  const parts = [...(record.parts ?? [])];
  let offset = 0;
  for await (const frame of framesOf(shelf, record)) {
    let sent = 0;
    for (let part = parts[0]; part && part.at <= offset + frame.length; parts.shift(), part = parts[0]) {
      yield frame.subarray(sent, (sent = part.at - offset));
      const bytes = streamBlob(shelf, part.hash);
      yield* part.lineLength === undefined ? bytes : encodeLines(bytes, part.lineLength);
    }
    yield frame.subarray(sent);
    offset += frame.length;
  }
}

async function* framesOf(shelf: BlobShelf, record: BlobRecord): AsyncGenerator<Buffer> {
  const key = shelf.masterKey.unwrap(record.key);
  let { start } = record;
  for (const [index, length] of record.frames.entries()) {
    yield openFrame(key, index, await shelf.objects.get(objectName(shelf, record.object), { start, length }));
    start += length;
  }
}

async function gather(content: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks = await Array.fromAsync(content);
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

function missing(hash: string): never {
  throw new PosternError('missingBlob', `The blob ${hash} no longer exists.`);
}
