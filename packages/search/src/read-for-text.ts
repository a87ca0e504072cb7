import { type BlobShelf, readBlobs } from '@postern/blobs';
import type { StoredEmail } from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { lacksText } from './message-text.ts';

/** Enough to pass the cap on a message's text even in quoted-printable, which can triple its length. */
const PART_BYTES = 13 * 2 ** 20;

/**
 * As much of each message as `textOf` needs, without the recipient's own headers. Most large parts are pictures and
 * documents, which are passed over unless the rest shows that one is text.
 */
export async function readForText(shelf: BlobShelf, emails: StoredEmail[]): Promise<Buffer[]> {
  const contents = await readBlobs(
    shelf,
    emails.map(({ blob }) => blob),
    { partBytes: 0 },
  );
  for (const [index, { blob, size, prefix }] of emails.entries()) {
    const outline = contents[index];
    if (!outline || Buffer.byteLength(prefix) + outline.length === size || !lacksText(parseMessage(outline))) continue;
    contents.splice(index, 1, ...(await readBlobs(shelf, [blob], { partBytes: PART_BYTES })));
  }
  return contents;
}
