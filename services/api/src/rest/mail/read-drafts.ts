import {
  type Draft,
  draftIds,
  draftsOf,
  type Email,
  emailIds,
  findDraft,
  queryEmails,
  threadIds,
} from '@postern/mailstore';
import { bodyLists, decodeText, type Part } from '@postern/mime';
import { z } from 'zod';
import { parseEach } from '../../blobs/parse-each.ts';
import { Problem } from '../../http/problem.ts';
import { formatUtcDate } from '../../jmap/values.ts';
import { type RestCall, route } from '../route.ts';
import { address, instant, pageSize } from '../values.ts';
import { attachment, describeAttachments } from './attachments.ts';

const draftSummary = z.object({
  id: z.string().describe('The same in every version'),
  version: z.int(),
  messageId: z.string().describe('Of this version'),
  threadId: z.string(),
  updatedAt: instant,
  to: z.array(address),
  subject: z.string(),
  snippet: z.string(),
});

export const draft = draftSummary.extend({
  from: address.nullable(),
  cc: z.array(address),
  bcc: z.array(address),
  replyTo: z.array(address),
  inReplyTo: z.string().nullable().describe('A Message-ID, in angle brackets'),
  references: z.array(z.string()),
  bodyText: z.string().nullable(),
  bodyHtml: z.string().nullable().describe('As it was saved: not sanitised'),
  attachments: z.array(attachment).describe('Their blobIds are those of this version'),
});

export const noSuchDraft = () => new Problem(404, 'There is no such draft. It may have been sent or deleted.');

export const listDrafts = route({
  method: 'GET',
  path: '/v1/drafts',
  summary: 'List drafts, last saved first',
  needs: 'read',
  query: {
    limit: pageSize(50, 500),
    pageToken: z
      .string()
      .regex(/^\d{1,9}$/)
      .transform(Number)
      .optional(),
  },
  response: z.object({ drafts: z.array(draftSummary), nextPageToken: z.string().nullable() }),
  async run(call, { query: { limit, pageToken: position = 0 } }) {
    const mailboxId = (await call.reader.mailboxes()).find(({ role }) => role === 'drafts')?.id ?? -1;
    const listing = { filter: { kind: 'inMailbox' as const, mailboxId }, sort: [], collapseThreads: false };
    const page = await queryEmails(call.reader, { ...listing, position, limit, needsTotal: true });
    const keys = page?.emails.map(({ key }) => key) ?? [];
    const emails = new Map((await call.reader.emails(keys)).map((email) => [email.key, email]));
    const versions = new Map((await draftsOf(call.reader, keys)).map((each) => [each.emailKey, each]));

    const drafts = keys.flatMap((key) => {
      const [version, email] = [versions.get(key), emails.get(key)];
      return version && email ? summarizeDraft(call, version, email) : [];
    });
    return { drafts, nextPageToken: position + limit < (page?.total ?? 0) ? String(position + limit) : null };
  },
});

export const getDraft = route({
  method: 'GET',
  path: '/v1/drafts/{id}',
  summary: 'Read a draft',
  needs: 'read',
  params: { id: z.string() },
  response: draft,
  errors: { 404: 'There is no such draft.' },
  run: (call, { params }) => readDraft(call, params.id),
});

/** The current version, even if another is saved meanwhile. */
export async function readDraft(call: RestCall, id: string): Promise<z.output<typeof draft>> {
  for (;;) {
    const current = await findDraft(call.reader, draftIds.parse(call.account.id, id) ?? -1);
    if (!current) throw noSuchDraft();
    let described: z.output<typeof draft> | undefined;
    await parseEach(call.reader, await call.reader.emails([current.emailKey]), (email, root) => {
      described = describeDraft(call, current, email, root);
    });
    if (described) return described;
  }
}

export function describeDraft(call: RestCall, version: Draft, email: DraftEmail, root: Part): z.output<typeof draft> {
  const { from = [], cc = [], bcc = [], replyTo = [], inReplyTo: [parent] = [], references = [] } = email.summary;
  const lists = bodyLists(root);
  return {
    ...summarizeDraft(call, version, email),
    from: from[0] ?? null,
    cc,
    bcc,
    replyTo,
    inReplyTo: parent === undefined ? null : `<${parent}>`,
    references,
    bodyText: contentOf(lists.textBody, 'text/plain'),
    bodyHtml: contentOf(lists.htmlBody, 'text/html'),
    attachments: describeAttachments(call, email, lists),
  };
}

type DraftEmail = Pick<Email, 'key' | 'threadId' | 'receivedAt' | 'summary'>;

function summarizeDraft(
  { account }: RestCall,
  { id, version }: Draft,
  email: DraftEmail,
): z.output<typeof draftSummary> {
  return {
    id: draftIds.format(account.id, id),
    version,
    messageId: emailIds.format(account.id, email),
    threadId: threadIds.format(account.id, email.threadId),
    updatedAt: formatUtcDate(email.receivedAt),
    to: email.summary.to ?? [],
    subject: email.summary.subject ?? '',
    snippet: email.summary.preview,
  };
}

function contentOf(parts: Part[], wanted: string): string | null {
  const texts = parts.filter(({ type }) => type === wanted).map((part) => decodeText(part).text);
  return texts.length > 0 ? texts.join('\n') : null;
}
