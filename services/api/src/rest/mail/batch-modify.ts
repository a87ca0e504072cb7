import { type AccountWriter, emailIds, type EmailState, type EmailUpdate } from '@postern/mailstore';
import { z } from 'zod';
import { Problem } from '../../http/problem.ts';
import { orDefault } from '../../jmap/values.ts';
import { CORE_LIMITS } from '../../limits.ts';
import { route } from '../route.ts';
import { historyId, historyIdOf } from '../values.ts';
import { type Label, labelsOf, mailboxFor } from './labels.ts';

/** The roles of which a message has one at a time: adding one removes the others. */
const PLACES = new Set<string | null | undefined>(['inbox', 'archive', 'junk', 'trash']);
const BINS = new Set<string | null>(['junk', 'trash']);

const labelNames = orDefault(z.array(z.string()).max(100).describe('Ids or names'), []);

export const batchModify = route({
  method: 'POST',
  path: '/v1/messages:batchModify',
  summary: 'Add and remove labels, in one transaction',
  description:
    'INBOX, ARCHIVE, SPAM and TRASH replace each other, and the last two every mailbox. A message that is left without a place is archived.',
  needs: 'write',
  body: z.strictObject({
    ids: z.array(z.string()).max(CORE_LIMITS.maxObjectsInSet).describe('Of messages'),
    addLabels: labelNames,
    removeLabels: labelNames,
  }),
  response: z.object({ historyId, notFound: z.array(z.string()).describe('The ids that named no message') }),
  run: ({ api, account }, { body }) =>
    api.mailstore.write(account, async (writer) => {
      const [add, remove] = [findLabels(writer, body.addLabels), findLabels(writer, body.removeLabels)];
      if (add.some((label) => remove.includes(label))) throw new Problem(400, 'A label is both added and removed.');

      // By key alone, so that an id from before a merge of threads still finds its message.
      const keyOf = (id: string) => emailIds.parse(account.id, id)?.key ?? -1;
      const emails = await writer.loadEmails([...new Set(body.ids.map(keyOf))]);
      for (const email of emails) writer.updateEmail(email, relabel(writer, email, add, remove));

      const found = new Set(emails.map(({ key }) => key));
      return { historyId: historyIdOf(writer.state), notFound: body.ids.filter((id) => !found.has(keyOf(id))) };
    }),
});

function findLabels(writer: AccountWriter, names: string[]): Label[] {
  const labels = labelsOf(writer);
  return names.map((name) => {
    const label = labels.find(name);
    if (!label) throw new Problem(400, `There is no label "${name.slice(0, 200)}". POST /v1/labels makes one.`);
    return label;
  });
}

function relabel(writer: AccountWriter, email: EmailState, add: Label[], remove: Label[]): EmailUpdate {
  const keywords = new Set(email.keywords);
  if (add.includes('UNREAD')) keywords.delete('$seen');
  if (remove.includes('UNREAD')) keywords.add('$seen');
  if (add.includes('STARRED')) keywords.add('$flagged');
  if (remove.includes('STARRED')) keywords.delete('$flagged');

  const mailboxIds = new Set(email.memberships.map(({ mailboxId }) => mailboxId));
  // With another label, binned mail would come back when the bin expires.
  if (add.some((label) => typeof label === 'object' && BINS.has(label.role))) mailboxIds.clear();
  for (const label of remove) if (typeof label === 'object') mailboxIds.delete(label.id);
  for (const label of add.filter((each) => typeof each === 'object')) {
    if (PLACES.has(label.role)) {
      for (const id of mailboxIds) if (PLACES.has(writer.mailboxes.get(id)?.role)) mailboxIds.delete(id);
    }
    mailboxIds.add(label.id);
  }
  if (mailboxIds.size === 0) mailboxIds.add(mailboxFor(writer, 'archive').id);
  return { keywords: [...keywords], mailboxIds: [...mailboxIds] };
}
