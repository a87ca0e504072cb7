/** Knowing a hash grants nothing: callers take hashes only from rows of the account that is asking. */
import { PosternError } from '@postern/platform';
import { encodeLines } from './base64-lines.ts';
import { unwrapKeys } from './blob-keys.ts';
import { type BlobPlace, type BlobRecord, type BlobShelf, findBlobs, objectName, recordsAt } from './catalogue.ts';
import { decryptFrame, expandFrames } from './frames.ts';
import { MissingObject } from './missing-object.ts';

/** Reading past a gap of this size costs less than another request. */
const GAP_BYTES = 64 * 1024;

interface ReadOptions {
  /** Large parts, which are stored apart, end at about this length. */
  partBytes?: number;
  /** Used if there is one for each blob. */
  places?: BlobPlace[];
}

/** The content of each blob, in the order asked for. They may share one buffer, so copy what is kept for long. */
export async function readBlobs(
  shelf: BlobShelf,
  hashes: string[],
  { partBytes = Infinity, places }: ReadOptions = {},
): Promise<Buffer[]> {
  const records = places?.length === hashes.length ? recordsAt(places) : await findBlobs(shelf, hashes);
  if (partBytes === 0) for (const record of records.values()) record.parts = null;
  const simple = [...records.values()].filter(({ frames, parts }) => frames.length === 1 && parts === null);
  const contents = await readTogether(shelf, simple);
  async function readAlone(hash: string): Promise<void> {
    contents.set(hash, await gather(contentOf(shelf, records.get(hash) ?? missing(hash), partBytes)));
  }
  await Promise.all([...new Set(hashes.filter((hash) => !contents.has(hash)))].map(readAlone));
  return hashes.map((hash) => contents.get(hash) ?? missing(hash));
}

/** The content of a blob, holding about a megabyte at a time. */
export async function* streamBlob(shelf: BlobShelf, hash: string): AsyncGenerator<Buffer> {
  const records = await findBlobs(shelf, [hash]);
  yield* contentOf(shelf, records.get(hash) ?? missing(hash));
}

/** Blobs of one frame and no parts, by hash. */
async function readTogether(shelf: BlobShelf, records: BlobRecord[]): Promise<Map<string, Buffer | undefined>> {
  const stored = (await Promise.all(neighbours(records).map((run) => readRun(shelf, run)))).flat();
  const keyAt = unwrapKeys(
    shelf.masterKey,
    stored.map(([{ key }]) => key),
  );
  const contents = await expandFrames(stored.map(([, frame], index) => decryptFrame(keyAt(index), 0, frame)));
  return new Map(stored.map(([{ hash }], index) => [hash, contents[index]]));
}

/** Blobs of one frame that lie close together in one object, as those of one delivery do. */
interface Run {
  object: string;
  start: number;
  end: number;
  records: BlobRecord[];
}

function neighbours(records: BlobRecord[]): Run[] {
  const runs: Run[] = [];
  for (const [object, group] of Map.groupBy(records, (record) => record.object)) {
    let run: Run | undefined;
    for (const record of group.sort((a, b) => a.start - b.start)) {
      if (!run || record.start > run.end + GAP_BYTES)
        runs.push((run = { object, start: record.start, end: 0, records: [] }));
      run.end = record.start + (record.frames[0] ?? 0);
      run.records.push(record);
    }
  }
  return runs;
}

/** Each blob's frame. None if the object has gone: each is then read by itself, and followed to where it has moved. */
async function readRun(shelf: BlobShelf, { object, start, end, records }: Run): Promise<[BlobRecord, Buffer][]> {
  const stored = await shelf.objects
    .get(objectName(shelf, object), { start, length: end - start })
    .catch(unlessMissing);
  if (!stored) return [];
  return records.map((record) => [
    record,
    stored.subarray(record.start - start, record.start - start + (record.frames[0] ?? 0)),
  ]);
}

async function* contentOf(shelf: BlobShelf, record: BlobRecord, partBytes = Infinity): AsyncGenerator<Buffer> {
  const parts = [...(record.parts ?? [])];
  let offset = 0;
  for await (const frame of framesOf(shelf, record)) {
    let sent = 0;
    for (let part = parts[0]; part && part.at <= offset + frame.length; parts.shift(), part = parts[0]) {
      yield frame.subarray(sent, (sent = part.at - offset));
      const bytes = openingOf(streamBlob(shelf, part.hash), partBytes);
      yield* part.lineLength === undefined ? bytes : encodeLines(bytes, part.lineLength);
    }
    yield frame.subarray(sent);
    offset += frame.length;
  }
}

async function* openingOf(chunks: AsyncIterable<Buffer>, wantedBytes: number): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    yield chunk;
    bytes += chunk.length;
    if (bytes >= wantedBytes) return;
  }
}

async function* framesOf(shelf: BlobShelf, record: BlobRecord): AsyncGenerator<Buffer> {
  const key = unwrapKeys(shelf.masterKey, [record.key])(0);
  let offset = 0;
  for (const [index, length] of record.frames.entries()) {
    yield* await expandFrames([decryptFrame(key, index, await readStored(shelf, record, offset, length))]);
    offset += length;
  }
}

/** A blob's own frames as they are stored. Each is checked, since a copy of damage would get a name that looks sound. */
export async function readSealed(shelf: BlobShelf, record: BlobRecord): Promise<Buffer> {
  const key = unwrapKeys(shelf.masterKey, [record.key])(0);
  const total = record.frames.reduce((sum, length) => sum + length, 0);
  const stored = await readStored(shelf, record, 0, total);
  let end = 0;
  for (const [index, length] of record.frames.entries())
    decryptFrame(key, index, stored.subarray(end, (end += length)));
  return stored;
}

/** Compaction may move a blob at any time, and `record` is then brought up to date. */
async function readStored(shelf: BlobShelf, record: BlobRecord, offset: number, length: number): Promise<Buffer> {
  const name = objectName(shelf, record.object);
  const stored = await shelf.objects.get(name, { start: record.start + offset, length }).catch(unlessMissing);
  if (stored) return stored;
  const current = (await findBlobs(shelf, [record.hash])).get(record.hash);
  if (!current?.key.equals(record.key)) missing(record.hash);
  if (current.object === record.object) throw new MissingObject(name);
  return readStored(shelf, Object.assign(record, current), offset, length);
}

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof MissingObject)) throw error;
}

async function gather(content: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks = await Array.fromAsync(content);
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

function missing(hash: string): never {
  throw new PosternError('missingBlob', `The blob ${hash} no longer exists.`);
}
