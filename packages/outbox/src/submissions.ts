/** Outgoing mail as its sender's programs see it: JMAP's EmailSubmission (RFC 8621 §7), and undo. */
import type { AccountWriter } from '@postern/mailstore';
import type { Sql } from '@postern/platform';
import { readEntries } from './entries.ts';
import { type OutboxEntry, type OutboxParts, SendRefusal, type SubmissionDetails } from './model.ts';
import { applyChanges } from './settle.ts';

export type UndoStatus = 'pending' | 'final' | 'canceled';

export interface Submission extends OutboxEntry, SubmissionDetails {
  id: number;
  undoStatus: UndoStatus;
}

/** Those that exist, oldest first; with null, all of the account's. */
export async function readSubmissions(
  { sql, accountId }: { sql: Sql; accountId: number },
  shard: number,
  ids: number[] | null,
): Promise<Submission[]> {
  const chosen = ids ? sql`m.submission_id = any(${ids}::bigint[])` : sql`m.submission_id is not null`;
  const entries = await readEntries(sql, shard, sql`m.account_id + 0 = ${accountId} and ${chosen}`);
  return entries.flatMap((entry) => {
    const { submissionId: id, details } = entry;
    return id !== null && details.submission
      ? { ...entry, ...details.submission, id, undoStatus: undoStatusOf(entry) }
      : [];
  });
}

/** Stops a message for all its recipients or for none. Their rows are locked, so no worker can claim one meanwhile. */
export async function cancelSubmission(parts: OutboxParts, writer: AccountWriter, known: Submission): Promise<void> {
  const { sql, accountId } = writer;
  await sql`select from outbox_recipients where (account_id, queue_id) = (${accountId}::bigint, ${known.queueId}) for update`;
  const [entry] = await readSubmissions(writer, writer.shard, [known.id]);
  if (entry?.undoStatus === 'canceled') return;
  if (entry?.undoStatus !== 'pending') throw new SendRefusal('cannotUnsend', 'The message has already been sent.');

  const changes = entry.recipients.map((recipient) => ({
    entry,
    claim: 0,
    note: 'By the sender',
    next: { ...recipient, state: 'cancelled' as const, dueAt: null, holdReason: null },
  }));
  await applyChanges(parts, sql, new Map([[accountId, writer]]), changes);
}

/** Clients no longer see it. The message itself goes on (RFC 8621 §7.5). */
export async function hideSubmission(writer: AccountWriter, { id, queueId }: Submission): Promise<void> {
  await writer.sql`
    update outbox_messages set submission_id = null where account_id = ${writer.accountId} and queue_id = ${queueId}`;
  writer.record('EmailSubmission', id, 'destroyed');
}

/** Only mail that its sender delayed can be taken back, and only until a worker has touched it. */
function undoStatusOf({ recipients, acceptedAt, sendAt }: OutboxEntry): UndoStatus {
  if (recipients.every(({ state }) => state === 'cancelled')) return 'canceled';
  const isUntouched = recipients.every(
    ({ state, attemptedAt }) => attemptedAt === null && (state === 'scheduled' || state === 'held'),
  );
  return sendAt > acceptedAt && isUntouched ? 'pending' : 'final';
}
