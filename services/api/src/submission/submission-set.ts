/** EmailSubmission/set (RFC 8621 §7.5). The message is queued, and its draft moved to Sent, in one transaction. */
import { type AccountWriter, emailIds } from '@postern/mailstore';
import { cancelSubmission, hideSubmission, readSubmissions, SendRefusal, type Submission } from '@postern/outbox';
import { z } from 'zod';
import { listIdentities } from '../identity/list-identities.ts';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, accountMethod, parseId, resolveId } from '../jmap/method.ts';
import { patchRecord } from '../jmap/patch.ts';
import { selectRecord } from '../jmap/standard-get.ts';
import {
  checkSetSize,
  type Editor,
  type SetArguments,
  setArguments,
  type SetResponse,
  standardSet,
} from '../jmap/standard-set.ts';
import { entriesOf, isObject, type JsonObject, strings } from '../jmap/values.ts';
import { editEmailsWithin } from '../mail/email-set.ts';
import { type PreparedSubmission, prepareSubmission, setErrorOfRefusal } from './prepare-submission.ts';
import { submissionIds, submissionProperties } from './submission-get.ts';

const settable = z.strictObject({ undoStatus: z.enum(['pending', 'final', 'canceled']) });
const SET_BY_SERVER = ['threadId', 'envelope', 'sendAt', 'undoStatus', 'deliveryStatus', 'dsnBlobIds', 'mdnBlobIds'];

const onSuccessArguments = {
  onSuccessUpdateEmail: entriesOf(isObject, 'objects').nullish(),
  onSuccessDestroyEmail: strings.nullish(),
};

export const submissionSet = accountMethod({
  arguments: { ...setArguments, ...onSuccessArguments },
  needs: 'write',
  async run(call, args) {
    checkSetSize(args);
    const prepared = await prepareAll(call, args);
    let implied: SetResponse | undefined;

    const response = await standardSet(call, 'EmailSubmission', args, (writer, attempt) => {
      const succeeded = new Map<string, Submission>();
      return {
        ...submissionEditor(attempt, writer, prepared, succeeded),
        async finish() {
          const emails = await writer.loadEmails([...succeeded.values()].map(({ emailKey }) => emailKey));
          const emailOf = (id: string): string[] => {
            const submission = succeeded.get(resolveId(attempt, id));
            if (!submission) return [];
            const { emailKey: key, threadId } = submission;
            return [emailIds.format(call.account.id, emails.find((email) => email.key === key) ?? { key, threadId })];
          };
          const update = (args.onSuccessUpdateEmail ?? []).flatMap(([id, patch]) =>
            emailOf(id).map((emailId): [string, JsonObject] => [emailId, patch]),
          );
          const destroy = (args.onSuccessDestroyEmail ?? []).flatMap(emailOf);
          implied =
            update.length + destroy.length > 0 ? await editEmailsWithin(attempt, writer, update, destroy) : undefined;
        },
      };
    });
    if (implied) call.thenRespond('Email/set', { accountId: call.accountId, ...implied });
    return response;
  },
});

/** By creation id. */
async function prepareAll(
  call: AccountCall,
  { create }: SetArguments,
): Promise<Map<string, PreparedSubmission | SetError>> {
  const identities = create.length > 0 ? await listIdentities(call) : [];
  const prepared = new Map<string, PreparedSubmission | SetError>();
  for (const [creationId, record] of create) {
    try {
      prepared.set(creationId, await prepareSubmission(call, identities, record));
    } catch (cause) {
      const error = setErrorOfRefusal(cause);
      if (!(error instanceof SetError)) throw error;
      prepared.set(creationId, error);
    }
  }
  return prepared;
}

/** Puts each submission that it creates, updates or destroys into `succeeded`. */
function submissionEditor(
  call: AccountCall,
  writer: AccountWriter,
  prepared: Map<string, PreparedSubmission | SetError>,
  succeeded: Map<string, Submission>,
): Editor {
  const { api, account } = call;
  const properties = submissionProperties(account.id);
  const asSetError = (error: unknown): never => {
    throw error instanceof SendRefusal ? setErrorOfRefusal(error) : error;
  };

  async function existing(id: string): Promise<Submission> {
    const [submission] = await readSubmissions(writer, writer.shard, [parseId(call, submissionIds, id) ?? -1]);
    if (!submission) throw new SetError('notFound', 'There is no such submission.');
    return submission;
  }

  return {
    async create(_, creationId) {
      const ready = prepared.get(creationId);
      if (!ready || ready instanceof SetError) throw ready ?? new Error('A submission was not prepared.');
      const { message, details } = ready;
      if ((await writer.loadEmails([details.emailKey])).length === 0)
        throw invalidProperties(['emailId'], 'There is no such email.');

      const number = writer.nextId();
      await api.outbox.enqueue(writer, { ...message, submission: { id: number, details } }).catch(asSetError);
      writer.record('EmailSubmission', number, 'created');
      const id = submissionIds.format(account.id, number);
      const submission = await existing(id);
      succeeded.set(id, submission);
      return { ...selectRecord(properties, SET_BY_SERVER)(submission), id };
    },

    async update(id, patch) {
      const submission = await existing(id);
      const { undoStatus } = patchRecord(settable, selectRecord(properties)(submission), patch);
      if (undoStatus === 'canceled') await cancelSubmission(api.outbox.parts, writer, submission).catch(asSetError);
      else if (undoStatus !== submission.undoStatus)
        throw invalidProperties(['undoStatus'], 'It can only be set to canceled.');
      succeeded.set(id, submission);
      return null;
    },

    async destroy(id) {
      const submission = await existing(id);
      await hideSubmission(writer, submission);
      succeeded.set(id, submission);
    },
  };
}
