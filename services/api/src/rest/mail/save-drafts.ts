/** Writing drafts. A save names the version that it replaces, so that two windows cannot overwrite each other. */
import { type AccountWriter, advanceDraft, type Draft, draftIds, findDraft } from '@postern/mailstore';
import { parseMessage, summarize } from '@postern/mime';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { type RestCall, route } from '../route.ts';
import { instant } from '../values.ts';
import { compositionShape, MAX_COMPOSITION_BYTES, withComposed } from './composition.ts';
import { mailboxFor } from './labels.ts';
import { describeDraft, draft, noSuchDraft, readDraft } from './read-drafts.ts';

const params = { id: z.string() };
const errors = {
  404: 'There is no such draft.',
  409: 'The version is stale, and nothing was changed. The member `draft` is the current one.',
};

/** What a client has read may be sent back as it is; any other unknown name may be misspelt text, and is refused. */
const readOnly = z.unknown().optional().describe('Ignored');
const content = z.strictObject({
  ...compositionShape,
  sentAt: instant.optional().describe('The Date of a draft that is to be sent later. By default, now'),
  id: readOnly,
  version: readOnly,
  messageId: readOnly,
  threadId: readOnly,
  updatedAt: readOnly,
  snippet: readOnly,
});

export const createDraft = route({
  method: 'POST',
  path: '/v1/drafts',
  summary: 'Make a draft',
  needs: 'write',
  body: content,
  maxBodyBytes: MAX_COMPOSITION_BYTES,
  response: draft,
  status: 201,
  run: (call, { body }) => saveDraft(call, body),
});

export const replaceDraft = route({
  method: 'PUT',
  path: '/v1/drafts/{id}',
  summary: 'Replace a draft with its next version',
  needs: 'write',
  params,
  body: content.extend({ version: z.int('Give the version that this one replaces') }),
  maxBodyBytes: MAX_COMPOSITION_BYTES,
  response: draft,
  errors,
  run: (call, { params: { id }, body }) =>
    unlessStale(call, id, body.version, (current) => saveDraft(call, body, current)),
});

export const deleteDraft = route({
  method: 'DELETE',
  path: '/v1/drafts/{id}',
  summary: 'Delete a draft',
  needs: 'write',
  params,
  query: { version: z.coerce.number().int().optional().describe('If given, only this version is deleted') },
  errors,
  run: (call, { params: { id }, query }) =>
    unlessStale(call, id, query.version, (current) =>
      call.api.mailstore.write(call.account, async (writer) =>
        writer.destroyEmail(await stillCurrent(writer, current)),
      ),
    ),
});

/** A save that loses a race can fail in several ways, such as by its attachments having gone. All are a conflict. */
async function unlessStale<T>(
  call: RestCall,
  id: string,
  version: number | undefined,
  change: (current: Draft) => Promise<T>,
): Promise<T> {
  const current = await findDraft(call.reader, draftIds.parse(call.account.id, id) ?? -1);
  if (!current) throw noSuchDraft();
  if ((version ?? current.version) === current.version) {
    try {
      return await change(current);
    } catch (error) {
      if ((await findDraft(call.reader, current.id))?.version === current.version) throw error;
    }
  }
  const members = { code: 'staleVersion', draft: await readDraft(call, id) };
  throw new Problem(409, 'The draft has been saved from elsewhere. Merge with it, and give its version.', { members });
}

async function saveDraft(
  call: RestCall,
  given: z.output<typeof content>,
  replaced?: Draft,
): Promise<z.output<typeof draft>> {
  const { api, account, reader } = call;
  const { dateField, messageIdField } = await import('@postern/compose');
  const [before] = replaced ? await reader.emails([replaced.emailKey]) : [];
  // Keeping the Message-ID keeps the draft in its thread.
  const fields = before?.summary.messageId ? [messageIdField('Message-ID', before.summary.messageId)] : [];
  if (given.sentAt) fields.push(dateField('Date', given.sentAt));

  return withComposed(call, given, { fields }, async (raw) => {
    const root = parseMessage(raw);
    const [prepared] = await api.mailstore.prepare(account, [root]);
    if (!prepared) throw new Error('A draft was not prepared.');

    const { email, version } = await api.mailstore.write(account, async (writer) => {
      const freedBytes = replaced ? (await stillCurrent(writer, replaced)).size : 0;
      const added = await writer.addEmail(prepared, {
        mailboxIds: [mailboxFor(writer, 'drafts').id],
        keywords: ['$draft', '$seen'],
        quotaBytes: account.quotaBytes + freedBytes,
      });
      const first = { id: added.key, emailKey: added.key, version: 1 };
      return { email: added, version: replaced ? await advanceDraft(writer, replaced, added.key) : first };
    });
    return describeDraft(call, version, { ...email, summary: summarize(root) }, root);
  });
}

/** The email of this version, with the account locked. */
async function stillCurrent(writer: AccountWriter, { id, version }: Draft) {
  const current = await findDraft(writer, id);
  const [email] = current?.version === version ? await writer.loadEmails([current.emailKey]) : [];
  if (!email) throw noSuchDraft();
  return email;
}
