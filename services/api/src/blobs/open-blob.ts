/** From a blob id to its bytes. Every reader of blobs comes through here, with an account that it has access to. */
import { type AccountReader, type Email, holdingMessages } from '@postern/mailstore';
import { decodeBody, findPart, locateBody, type Part, parseMessage, streamBody } from '@postern/mime';
import { readScript } from '@postern/sieve';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';
import { scriptBlobIds } from '../filters/script-ids.ts';
import { messageBlobIds, splitBlobId, uploadBlobIds } from './blob-ids.ts';

/** A larger part is read again as a stream, so that a slow client holds little memory. */
const HELD_BYTES = 2 ** 20;

export interface OpenBlob {
  size: number;
  /** The first chunk comes only once the store has answered. */
  read(): AsyncGenerator<Buffer>;
}

export async function openBlob(api: Api, access: Access, blobId: string): Promise<OpenBlob | undefined> {
  const { wholeId, partIds } = splitBlobId(blobId);
  const whole = await openWhole(api, access, wholeId);
  if (!whole || partIds.length === 0) return whole;
  return holdingMessages(whole.size, async () => openPart(whole, await readWhole(whole), partIds));
}

/** The caller bounds the size, and a large one counts against `holdingMessages`. */
export async function readWhole(blob: OpenBlob): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(blob.read()));
}

/** As much of the range as the blob has. */
export function sliceBlob(blob: OpenBlob, start: number, length: number): OpenBlob {
  const end = Math.min(blob.size, start + length);
  return {
    size: Math.max(0, end - start),
    async *read() {
      let offset = 0;
      for await (const chunk of start < end ? blob.read() : []) {
        if (offset + chunk.length > start) yield chunk.subarray(Math.max(0, start - offset), end - offset);
        offset += chunk.length;
        if (offset >= end) return;
      }
    },
  };
}

export function messageBlob(reader: AccountReader, stored: Pick<Email, 'prefix' | 'blob' | 'size'>): OpenBlob {
  return { size: stored.size, read: () => streamMessage(reader, stored) };
}

async function openWhole({ mailstore }: Api, { account, userId }: Access, id: string): Promise<OpenBlob | undefined> {
  await mailstore.locate(account);
  const reader = mailstore.reader(account);

  const emailKey = messageBlobIds.parse(account.id, id);
  const [email] = emailKey === null ? [] : await reader.emails([emailKey]);
  if (email) return messageBlob(reader, email);

  const uploadId = uploadBlobIds.parse(account.id, id);
  const upload = uploadId === null ? undefined : await mailstore.uploads.find(account, userId, uploadId);
  if (upload) return messageBlob(reader, { ...upload, prefix: '' });

  const scriptVersion = scriptBlobIds.parse(account.id, id);
  const script = scriptVersion === null ? undefined : await readScript(reader, scriptVersion);
  return script === undefined ? undefined : heldBlob(Buffer.from(script));
}

function openPart(whole: OpenBlob, raw: Buffer, partIds: string[]): OpenBlob | undefined {
  let content = raw;
  let part: Part | undefined;
  for (const partId of partIds) {
    part = findPart(parseMessage(content), partId);
    if (!part) return undefined;
    content = decodeBody(part);
  }
  const location = content.length > HELD_BYTES && part?.raw === raw ? locateBody(part) : null;
  // Copied, since a view would keep the whole message alive.
  if (!location) return heldBlob(Buffer.from(content));
  return { size: content.length, read: () => streamBody(whole.read(), location) };
}

export function heldBlob(content: Buffer): OpenBlob {
  return {
    size: content.length,
    async *read() {
      yield content;
    },
  };
}

async function* streamMessage(
  reader: AccountReader,
  { prefix, blob }: Pick<Email, 'prefix' | 'blob'>,
): AsyncGenerator<Buffer> {
  let opening = prefix ? Buffer.from(prefix) : null;
  for await (const chunk of reader.streamMessage({ prefix: '', blob })) {
    yield opening ? Buffer.concat([opening, chunk]) : chunk;
    opening = null;
  }
}
