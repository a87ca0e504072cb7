/**
 * A blob id names a message or an upload by its account and number, never by its hash, so that it opens nothing
 * elsewhere. A part's id is its message's with its section added, and a part can in turn be read as a message.
 */
import { idsOf } from '@postern/mailstore';

/** RFC 8620 §1.2. */
const MAX_ID_LENGTH = 255;

export const messageBlobIds = idsOf('B');
export const uploadBlobIds = idsOf('U');

export function messageBlobId(accountId: number, emailKey: number): string {
  return messageBlobIds.format(accountId, emailKey);
}

export function partBlobId(messageId: string, partId: string): string {
  return `${messageId}_${partId.replaceAll('.', '-')}`;
}

/** The id of the whole blob, and the sections that lead from it to a part. */
export function splitBlobId(blobId: string): { wholeId: string; partIds: string[] } {
  const [wholeId = '', ...sections] = blobId.length > MAX_ID_LENGTH ? [] : blobId.split('_');
  return { wholeId, partIds: sections.map((section) => section.replaceAll('-', '.')) };
}
