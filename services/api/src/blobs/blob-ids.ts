/**
 * A blob id names a message by its account and email key, never by its hash, so that it opens nothing elsewhere. A
 * part's id is its message's, with the numbers of its section added.
 */
import { idsOf } from '@postern/mailstore';

const messageIds = idsOf('B');

export function messageBlobId(accountId: number, emailKey: number): string {
  return messageIds.format(accountId, emailKey);
}

export function partBlobId(messageId: string, partId: string): string {
  return `${messageId}_${partId.replaceAll('.', '_')}`;
}

export function parseBlobId(accountId: number, blobId: string): { emailKey: number; partId: string | null } | null {
  const [messageId = '', ...section] = blobId.split('_');
  const emailKey = messageIds.parse(accountId, messageId);
  return emailKey === null ? null : { emailKey, partId: section.length > 0 ? section.join('.') : null };
}
