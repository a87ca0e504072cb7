/** Email/copy (RFC 8620 §5.4, RFC 8621 §4.7). */
import { emailIds, stateOf } from '@postern/mailstore';
import { z } from 'zod';
import { messageBlob, readWhole } from '../blobs/open-blob.ts';
import { MethodError, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, openSourceAccount, parseId, resolveId } from '../jmap/method.ts';
import { parseRecord } from '../jmap/patch.ts';
import { checkSetSize, setArguments, standardSet } from '../jmap/standard-set.ts';
import { entriesOf, flag, id, isObject, type JsonObject, stringSet } from '../jmap/values.ts';
import { emailCreator, type EmailPlan, placementShape, prepareNewEmails } from './new-emails.ts';

const copySchema = z.strictObject({ id, ...placementShape, keywords: stringSet.nullish() });
const state = setArguments.ifInState;

export const emailCopy = accountMethod({
  arguments: {
    fromAccountId: id,
    ifFromInState: state,
    ifInState: state,
    create: entriesOf(isObject, 'objects'),
    onSuccessDestroyOriginal: flag,
    destroyFromIfInState: state,
  },
  needs: 'write',
  async run(call, { fromAccountId, ifFromInState, ifInState, create, ...afterwards }) {
    if (fromAccountId === call.accountId) throw new MethodError('invalidArguments', 'A copy is between two accounts.');
    const source = await openSourceAccount(call, fromAccountId);
    const args = { ifInState, create, update: [], destroy: [] };
    checkSetSize(args);
    // Read now, since the copies may take over these creation ids.
    const originals = new Map(
      create.map(([creationId, record]) => [creationId, typeof record.id === 'string' && resolveId(call, record.id)]),
    );

    const emails = await prepareNewEmails(call, create, (record) => planCopy(source, record));
    if (ifFromInState != null && ifFromInState !== stateOf(await source.reader.state(), 'Email')) {
      throw new MethodError('stateMismatch', 'The state of the source account has changed.');
    }
    const { oldState, newState, created, notCreated } = await standardSet(call, 'Email', args, (writer, attempt) =>
      emailCreator(attempt, writer, emails),
    );

    if (afterwards.onSuccessDestroyOriginal) {
      const destroy = Object.keys(created ?? {}).map((creationId) => originals.get(creationId));
      call.thenCall('Email/set', { accountId: fromAccountId, ifInState: afterwards.destroyFromIfInState, destroy });
    }
    return { fromAccountId, oldState, newState, created, notCreated };
  },
});

async function planCopy(source: AccountCall, record: JsonObject): Promise<EmailPlan> {
  const { id: given, mailboxIds, keywords, receivedAt } = parseRecord(copySchema, record);
  const ref = parseId(source, emailIds, given);
  const [email] = ref ? await source.reader.emails([ref.key]) : [];
  if (!email || email.threadId !== ref?.threadId) throw new SetError('notFound', 'There is no such email.');
  return {
    bytes: email.size,
    // The prefix stays with the row, so that both accounts hold one blob.
    make: () => readWhole(messageBlob(source.reader, { ...email, prefix: '' })),
    place: () => ({
      mailboxIds,
      keywords: keywords ?? email.keywords,
      receivedAt: receivedAt ?? email.receivedAt,
      prefix: email.prefix,
    }),
  };
}
