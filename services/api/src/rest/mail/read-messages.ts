/** A thread, or one message, with its content. */
import { type Email, emailIds, threadIds } from '@postern/mailstore';
import { bodyLists } from '@postern/mime';
import { z } from 'zod';
import { messageBlobId } from '../../blobs/blob-ids.ts';
import { parseEach } from '../../blobs/parse-each.ts';
import { Problem } from '../../http/problem.ts';
import { formatUtcDate } from '../../jmap/values.ts';
import { proxiedImageUrl } from '../reading/fetch-image.ts';
import { type RestCall, route } from '../route.ts';
import { address, historyId, historyIdOf, instant } from '../values.ts';
import { attachment, describeAttachments } from './attachments.ts';
import { loadLabels } from './labels.ts';

const MAX_BODY_BYTES = 8 * 2 ** 20;
/** Shared out among a thread's messages. */
const MAX_THREAD_BYTES = 32 * 2 ** 20;

const message = z.object({
  id: z.string(),
  threadId: z.string(),
  blobId: z.string().describe('Of the whole message, for GET /v1/attachments'),
  labels: z.array(z.string()),
  from: address.nullable(),
  to: z.array(address),
  cc: z.array(address),
  bcc: z.array(address),
  replyTo: z.array(address),
  subject: z.string(),
  snippet: z.string(),
  sentAt: z.string().nullable().describe("RFC 3339, with the sender's offset"),
  receivedAt: instant,
  size: z.int(),
  bodyText: z.string(),
  bodyHtml: z.string().nullable().describe('Sanitised; null if the message has no HTML'),
  bodyCss: z.string().describe('Its style sheets, sanitised, for use in a frame of its own'),
  hasRemoteImages: z.boolean(),
  isTruncated: z.boolean().describe('A body was cut short'),
  attachments: z.array(attachment),
});

type Message = z.output<typeof message>;

const params = { id: z.string() };
const query = {
  remoteImages: z
    .union([z.literal('proxy'), z.stringbool()])
    .optional()
    .describe('If true, pictures on the web stay in the HTML; if proxy, they come through GET /v1/images'),
};

export const getThread = route({
  method: 'GET',
  path: '/v1/threads/{id}',
  summary: 'Read a thread, oldest message first',
  needs: 'read',
  params,
  query,
  response: z.object({ threadId: z.string(), subject: z.string(), messages: z.array(message), historyId }),
  errors: { 404: 'There is no such thread.' },
  async run(call, { params: { id }, query: { remoteImages = false } }) {
    const state = await call.reader.state();
    const [thread] = await call.reader.threads([threadIds.parse(call.account.id, id) ?? -1]);
    const emails = await call.reader.emails(thread?.emailKeys ?? []);
    emails.sort((a, b) => a.receivedAt - b.receivedAt || a.key - b.key);
    const messages = await describeMessages(call, emails, remoteImages);
    if (!messages[0]) throw new Problem(404, 'There is no such thread.');
    return { threadId: id, subject: messages[0].subject, messages, historyId: historyIdOf(state) };
  },
});

export const getMessage = route({
  method: 'GET',
  path: '/v1/messages/{id}',
  summary: 'Read a message',
  needs: 'read',
  params,
  query,
  response: message,
  errors: { 404: 'There is no such message.' },
  async run(call, { params: { id }, query: { remoteImages = false } }) {
    const emails = await call.reader.emails([emailIds.parse(call.account.id, id)?.key ?? -1]);
    const [found] = await describeMessages(call, emails, remoteImages);
    if (found?.id !== id) throw new Problem(404, 'There is no such message.');
    return found;
  },
});

async function describeMessages(call: RestCall, emails: Email[], remoteImages: boolean | 'proxy'): Promise<Message[]> {
  const remoteUrlOf = remoteImages === 'proxy' ? proxiedImageUrl : remoteImages ? String : undefined;
  // The sanitiser is large, and many servers never need it.
  const [{ describeBody }, labels] = await Promise.all([import('./describe-body.ts'), loadLabels(call)]);
  const maxBytes = Math.min(MAX_BODY_BYTES, Math.floor(MAX_THREAD_BYTES / emails.length));
  const accountId = call.account.id;
  const messages = new Map<number, Message>();

  await parseEach(call.reader, emails, (email, root) => {
    const { from = [], to = [], cc = [], bcc = [], replyTo = [], subject = '', preview, sentAt = null } = email.summary;
    const lists = bodyLists(root);
    const files = describeAttachments(call, email, lists);
    messages.set(email.key, {
      id: emailIds.format(accountId, email),
      threadId: threadIds.format(accountId, email.threadId),
      blobId: messageBlobId(accountId, email.key),
      labels: labels.idsOn(email),
      from: from[0] ?? null,
      to,
      cc,
      bcc,
      replyTo,
      subject,
      snippet: preview,
      sentAt,
      receivedAt: formatUtcDate(email.receivedAt),
      size: email.size,
      ...describeBody(lists, { maxBytes, remoteUrlOf, files }),
      attachments: files,
    });
  });
  return emails.flatMap(({ key }) => messages.get(key) ?? []);
}
