/** The fast half of queueing: rows, blob references and the record of acceptance, in the caller's transaction. */
import { changeReferences } from '@postern/blobs';
import { canonicalAddress, rowsOf, type Sql } from '@postern/platform';
import { tracedMessageId, type TraceEvent } from '@postern/trace';
import { rememberContacts } from './contacts.ts';
import { LOCAL, type OutboxParts, type SubmissionDetails } from './model.ts';
import type { PreparedMessage } from './prepare.ts';
import { traceWithin } from './relay-trace.ts';
import { wakeWorkers } from './wake.ts';

const LOCAL_MODE =
  'The server is in local mode, without POSTERN_HOSTNAME. `postern queue release` sends this message all the same.';

export interface Admitted extends PreparedMessage {
  submission?: { id: number; details: SubmissionDetails } | undefined;
}

/** `sql` is a transaction on the shard, where the messages' bytes are staged. */
export async function insertMessages(parts: OutboxParts, sql: Sql, shard: number, messages: Admitted[]): Promise<void> {
  if (messages.length === 0) return;
  const now = Date.now();
  const recipients = messages.flatMap((message) => recipientRows(parts, message, now));
  const rows = messages.map((message) => messageRow(message, now));
  const authored = messages.filter(({ kind }) => kind === 'authored');
  await Promise.all([
    sql`insert into outbox_messages select * from ${rowsOf(sql, 'outbox_messages', rows)}`.execute(),
    sql`insert into outbox_recipients select * from ${rowsOf(sql, 'outbox_recipients', recipients)}`.execute(),
    rememberContacts(sql, authored, now),
    wakeWorkers(sql, recipients),
    traceWithin(parts, sql, shard, [...messages.map((each) => acceptanceOf(each, now)), ...holds()]),
    changeReferences(
      sql,
      messages.map(({ wire }) => wire.blob),
      [],
    ),
  ]);

  function holds(): TraceEvent[] {
    const held = recipients.filter(({ state }) => state === 'held');
    return [...Map.groupBy(held, (row) => row.queue_id)].map(([queueId, group]) => ({
      at: now,
      kind: 'held',
      queueId,
      to: group.map(({ address }) => address),
      detail: group[0]?.hold_reason,
    }));
  }
}

function messageRow(message: Admitted, now: number) {
  const { owner, queueId, kind, sender, domain, options, wire, recipients, submission } = message;
  return {
    account_id: owner.id,
    queue_id: queueId,
    kind,
    sender,
    accepted_at: now,
    send_at: Math.max(message.sendAt ?? 0, now),
    submission_id: submission?.id,
    size: wire.size,
    unfinished: recipients.length,
    blob: `\\x${wire.blob.hash}`,
    details: { ...options, domain, messageId: messageIdOf(message), submission: submission?.details },
  };
}

function recipientRows({ settings }: OutboxParts, message: Admitted, now: number) {
  const { owner, queueId, sender, recipients } = message;
  const sendAt = Math.max(message.sendAt ?? 0, now);
  const remoteHold = message.holdReason ?? (settings.isLocal ? LOCAL_MODE : undefined);
  // A forward that is held is junk or in a loop, which is no better for a local recipient.
  const localHold = message.kind === 'forward' ? message.holdReason : undefined;
  const waitingState = sendAt > now ? 'scheduled' : 'queued';
  return recipients.map(({ address, destination, dsn }, position) => {
    const holdReason = destination === LOCAL ? localHold : remoteHold;
    return {
      account_id: owner.id,
      queue_id: queueId,
      position,
      address,
      destination,
      dsn,
      sender: canonicalAddress(sender) ?? sender,
      state: holdReason === undefined ? waitingState : 'held',
      due_at: holdReason === undefined ? sendAt : null,
      hold_reason: holdReason,
      since: sendAt,
      claim: 0,
      attempts: 0,
      is_finished: false,
      is_delay_reported: false,
    };
  });
}

function acceptanceOf(message: Admitted, now: number): TraceEvent {
  const { owner, queueId, kind, sender, recipients, client, sendAt = 0 } = message;
  return {
    at: now,
    kind: 'submitted',
    queueId,
    messageId: messageIdOf(message),
    from: sender,
    to: recipients.map(({ address }) => address),
    accountIds: [owner.id],
    client,
    detail: sendAt > now ? `${kind}, to be sent at ${new Date(sendAt).toISOString()}` : kind,
  };
}

function messageIdOf({ wire }: Admitted): string | undefined {
  return tracedMessageId(wire.summary.messageId?.[0]);
}
