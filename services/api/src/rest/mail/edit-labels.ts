/** Making, changing and removing the user's own labels. */
import { type AccountWriter, LIMITS, type Mailbox } from '@postern/mailstore';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { route } from '../route.ts';
import { labelsOf, mailboxFor } from './labels.ts';
import { describeLabel, label } from './list-labels.ts';

const name = z
  .string()
  .max(1000)
  .describe('Such as Work/2020; missing parents are made')
  .transform((path) => path.split('/').map((part) => part.trim().normalize('NFC')))
  .refine((parts) => parts.length <= LIMITS.mailboxDepth, `Labels nest at most ${LIMITS.mailboxDepth} deep`);
const color = z.string().nullable().describe('Such as #1a73e8');
const params = { id: z.string() };
const errors = { 403: 'It is a system label.', 404: 'There is no such label.' };

export const createLabel = route({
  method: 'POST',
  path: '/v1/labels',
  summary: 'Make a label',
  needs: 'write',
  body: z.strictObject({ name, color: color.default(null) }),
  response: label,
  status: 201,
  errors: { 409: 'The name is taken.' },
  run: ({ api, account }, { body }) =>
    api.mailstore.write(account, (writer) => {
      const created = writer.createMailbox({ ...placeFor(writer, body.name), color: body.color });
      return describeLabel(labelsOf(writer), created);
    }),
});

export const changeLabel = route({
  method: 'PATCH',
  path: '/v1/labels/{id}',
  summary: 'Rename or colour a label',
  needs: 'write',
  params,
  body: z.strictObject({ name: name.optional(), color: color.optional() }),
  response: label,
  errors: { ...errors, 409: 'The name is taken.' },
  run: ({ api, account }, { params: { id }, body }) =>
    api.mailstore.write(account, (writer) => {
      const mailbox = userLabel(writer, id);
      const place = body.name && placeFor(writer, body.name, mailbox);
      const changed = writer.updateMailbox(mailbox.id, { ...place, color: body.color });
      return describeLabel(labelsOf(writer), changed);
    }),
});

export const deleteLabel = route({
  method: 'DELETE',
  path: '/v1/labels/{id}',
  summary: 'Remove a label',
  description: 'Its messages are kept. Those that have no other label are archived.',
  needs: 'write',
  params,
  errors: { ...errors, 409: 'It has labels inside it.' },
  run: ({ api, account }, { params: { id } }) =>
    api.mailstore.write(account, async (writer) => {
      const mailboxId = userLabel(writer, id).id;
      for (const email of await writer.loadMailbox(mailboxId)) {
        if (email.memberships.length > 1) continue;
        writer.updateEmail(email, { mailboxIds: [mailboxFor(writer, 'archive').id] });
      }
      await writer.destroyMailbox(mailboxId, { removeEmails: true });
    }),
});

function userLabel(writer: AccountWriter, id: string): Mailbox {
  const labels = labelsOf(writer);
  const found = labels.find(id);
  if (!found) throw new Problem(404, 'There is no such label.');
  if (typeof found === 'string' || labels.isSystem(found)) throw new Problem(403, 'A system label cannot be changed.');
  return found;
}

function placeFor(writer: AccountWriter, path: string[], renamed?: Mailbox): Pick<Mailbox, 'name' | 'parentId'> {
  const labels = labelsOf(writer);
  const namesake = labels.find(path.join('/'));
  if (namesake && (typeof namesake === 'string' || namesake.id !== renamed?.id)) {
    throw new Problem(409, 'There is a label with that name already.', { members: { code: 'alreadyExists' } });
  }
  let parentId: number | null = null;
  for (const [index, part] of path.slice(0, -1).entries()) {
    const label = labels.find(path.slice(0, index + 1).join('/'));
    // A parent named Starred is found as the keyword, though it is a mailbox too.
    const isParent = (mailbox: Mailbox) => mailbox.parentId === parentId && mailbox.name === part;
    const parent: Mailbox | undefined = typeof label === 'object' ? label : writer.mailboxes.values().find(isParent);
    parentId = (parent ?? writer.createMailbox({ name: part, parentId })).id;
  }
  return { name: path.at(-1) ?? '', parentId };
}
