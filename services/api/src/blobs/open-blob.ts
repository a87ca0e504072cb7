/** From a blob id to its bytes. Every reader of blobs comes through here, with an account that it has access to. */
import type { AccountReader, Email } from '@postern/mailstore';
import { type BodyLocation, decodeBody, findPart, locateBody, streamBody } from '@postern/mime';
import { readScript } from '@postern/sieve';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';
import { scriptBlobIds } from '../filters/script-ids.ts';
import { parseBlobId } from './blob-ids.ts';

/** A larger part is read again as a stream, so that a slow client holds little memory. */
const HELD_BYTES = 2 ** 20;

export interface OpenBlob {
  size: number;
  /** The first chunk comes only once the store has answered. */
  read(): AsyncGenerator<Buffer>;
}

export async function openBlob(api: Api, { account }: Access, blobId: string): Promise<OpenBlob | undefined> {
  const scriptVersion = scriptBlobIds.parse(account.id, blobId);
  if (scriptVersion !== null) {
    const content = await readScript(api.mailstore.reader(account), scriptVersion);
    return content === undefined ? undefined : heldBlob(Buffer.from(content));
  }

  const named = parseBlobId(account.id, blobId);
  if (!named) return undefined;
  const reader = api.mailstore.reader(account);
  const [email] = await reader.emails([named.emailKey]);
  if (!email) return undefined;

  const { partId } = named;
  if (partId === null) return { size: email.size, read: () => streamMessage(reader, email) };

  let blob: OpenBlob | undefined;
  await api.messages.parseEach(reader, [email], (_, root) => {
    const part = findPart(root, partId);
    if (!part) return;
    const content = decodeBody(part);
    const location = content.length > HELD_BYTES && part.raw === root.raw ? locateBody(part) : null;
    // Copied, since a view would keep the whole message alive.
    blob = location ? streamedPart(reader, email, location, content.length) : heldBlob(Buffer.from(content));
  });
  return blob;
}

function streamedPart(reader: AccountReader, email: Email, location: BodyLocation, size: number): OpenBlob {
  return { size, read: () => streamBody(streamMessage(reader, email), location) };
}

function heldBlob(content: Buffer): OpenBlob {
  return {
    size: content.length,
    async *read() {
      yield content;
    },
  };
}

async function* streamMessage(reader: AccountReader, { prefix, blob }: Email): AsyncGenerator<Buffer> {
  let opening = prefix ? Buffer.from(prefix) : null;
  for await (const chunk of reader.streamMessage({ prefix: '', blob })) {
    yield opening ? Buffer.concat([opening, chunk]) : chunk;
    opening = null;
  }
}
