/** The properties of an Email that its row holds (RFC 8621 §4.1), which cost no reading of the message. */
import { type Email, emailIds, mailboxIds, threadIds } from '@postern/mailstore';
import type { Summary } from '@postern/mime';
import { messageBlobId } from '../blobs/blob-ids.ts';
import type { Properties } from '../jmap/standard-get.ts';
import { formatSet, formatUtcDate } from '../jmap/values.ts';

export type EmailMetadata = Pick<Email, 'key' | 'threadId' | 'mailboxIds' | 'keywords' | 'size' | 'receivedAt'>;

export function metadataProperties(accountId: number): Properties<EmailMetadata> {
  return {
    id: (email) => emailIds.format(accountId, email),
    blobId: ({ key }) => messageBlobId(accountId, key),
    threadId: ({ threadId }) => threadIds.format(accountId, threadId),
    mailboxIds: (email) => formatSet(email.mailboxIds.map((id) => mailboxIds.format(accountId, id))),
    keywords: ({ keywords }) => formatSet(keywords),
    size: ({ size }) => size,
    receivedAt: ({ receivedAt }) => formatUtcDate(receivedAt),
  };
}

const SUMMARY_NAMES: (keyof Summary)[] = [
  'messageId',
  'inReplyTo',
  'references',
  'sender',
  'from',
  'to',
  'cc',
  'bcc',
  'replyTo',
  'subject',
  'sentAt',
  'hasAttachment',
  'preview',
];

export const SUMMARY_PROPERTIES: Properties<{ summary: Summary }> = Object.fromEntries(
  SUMMARY_NAMES.map((name) => [name, ({ summary }: { summary: Summary }) => summary[name] ?? null]),
);
