/** EmailSubmission/get (RFC 8621 §7.1). */
import { emailIds, idsOf, threadIds } from '@postern/mailstore';
import { isFinished, type QueuedRecipient, readSubmissions, type Submission } from '@postern/outbox';
import { messageBlobId } from '../blobs/blob-ids.ts';
import { type AccountCall, accountMethod, parseId } from '../jmap/method.ts';
import { checkGetSize, getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { formatUtcDate } from '../jmap/values.ts';

export const submissionIds = idsOf('O');

export const submissionGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  run(call, { ids, properties }) {
    const describe = selectRecord(submissionProperties(call.account.id), properties);
    return standardGet(call, 'EmailSubmission', ids, async (wanted) => {
      const numbers = wanted && wanted.flatMap((id) => parseId(call, submissionIds, id) ?? []);
      const submissions = await loadSubmissions(call, numbers);
      checkGetSize(submissions.length);
      return submissions.map(describe);
    });
  },
});

/** A merge of threads gives an email new ids, which its submission follows for as long as the email exists. */
export async function loadSubmissions({ reader, account }: AccountCall, ids: number[] | null): Promise<Submission[]> {
  const submissions = await readSubmissions(reader, account.shard, ids);
  const emails = await reader.emails(submissions.map(({ emailKey }) => emailKey));
  const threads = new Map(emails.map(({ key, threadId }) => [key, threadId]));
  return submissions.map((each) => ({ ...each, threadId: threads.get(each.emailKey) ?? each.threadId }));
}

export function submissionProperties(accountId: number): Properties<Submission> {
  return {
    id: ({ id }) => submissionIds.format(accountId, id),
    identityId: ({ identityId }) => identityId,
    emailId: (each) => emailIdOf(accountId, each),
    threadId: ({ threadId }) => threadIds.format(accountId, threadId),
    envelope: ({ envelope }) => envelope,
    sendAt: ({ sendAt }) => formatUtcDate(sendAt),
    undoStatus: ({ undoStatus }) => undoStatus,
    deliveryStatus: ({ recipients }) => Object.fromEntries(recipients.map((each) => [each.address, statusOf(each)])),
    dsnBlobIds: ({ dsnKeys = [] }) => dsnKeys.map((key) => messageBlobId(accountId, key)),
    mdnBlobIds: ({ mdnKeys = [] }) => mdnKeys.map((key) => messageBlobId(accountId, key)),
  };
}

export function emailIdOf(accountId: number, { emailKey, threadId }: Submission): string {
  return emailIds.format(accountId, { key: emailKey, threadId });
}

/** "yes" means that the recipient's own server took the message. */
function statusOf(recipient: QueuedRecipient) {
  const { state } = recipient;
  const outcome = state === 'sent' || state === 'delivered' ? 'yes' : 'no';
  return { smtpReply: replyOf(recipient), delivered: isFinished(state) ? outcome : 'queued', displayed: 'unknown' };
}

/** The remote's words on one line, or ours in the form of a reply. */
function replyOf({ state, status, reply }: QueuedRecipient): string {
  if (state === 'cancelled' || state === 'removed') return `550 5.0.0 The message was ${state}`;
  if (state === 'held') return '250 2.0.0 Queued, and held for the administrator';
  if (reply === null || status === null) return '250 2.0.0 Queued';
  if (/^\d{3}/.test(reply)) return reply.replace(/^(\d{3})-/, '$1 ').replace(/\n\d{3}[ -](\d\.\d+\.\d+ )?/g, ' ');
  return `${status.charAt(0)}50 ${status} ${reply}`;
}
