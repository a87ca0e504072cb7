/** Reads messages together with their recipients. */
import type { Fragment, Sql } from '@postern/platform';
import type { OutboxEntry, OutboxParts, QueuedMessage, QueuedRecipient } from './model.ts';

export type EntryRow = QueuedMessage & QueuedRecipient;

/** The select list of an `EntryRow`, from the tables `m` and `r`. */
export function entryColumns(sql: Sql): Fragment {
  return sql`
    m.account_id, m.queue_id, m.kind, m.sender, m.accepted_at, m.send_at, m.size, encode(m.blob, 'hex') as blob,
    m.submission_id, m.details,
    r.position, r.address, r.destination, r.state, r.due_at, r.since, r.claim, r.attempts, r.is_delay_reported,
    r.hold_reason, r.dsn, r.attempted_at, r.host, r.tls, r.status, r.reply`;
}

/** The messages that `where` selects from `m`, oldest first, with all their recipients. */
export async function readEntries(sql: Sql, shard: number, where: Fragment): Promise<OutboxEntry[]> {
  const rows = await sql<EntryRow[]>`
    select ${entryColumns(sql)}
    from outbox_messages m join outbox_recipients r using (account_id, queue_id)
    where ${where} order by m.queue_id`;
  return entriesOf(shard, rows);
}

export function entriesOf(shard: number, rows: readonly EntryRow[]): OutboxEntry[] {
  const entries = new Map<string, OutboxEntry>();
  for (const row of rows) {
    const { accountId, queueId, kind, sender, acceptedAt, sendAt, size, blob, submissionId, details, ...recipient } =
      row;
    const message = { accountId, queueId, kind, sender, acceptedAt, sendAt, size, blob, submissionId, details };
    entries.getOrInsertComputed(queueId, () => ({ ...message, shard, recipients: [] })).recipients.push(recipient);
  }
  for (const { recipients } of entries.values()) recipients.sort((a, b) => a.position - b.position);
  return [...entries.values()];
}

/** A message, whether it waits or was finished in the past week. Shards that are down are not asked. */
export async function findEntry({ mailstore }: OutboxParts, queueId: string): Promise<OutboxEntry | undefined> {
  const found = await mailstore.shards.onEach(({ shard, database: sql }) =>
    readEntries(sql, shard, sql`m.queue_id = ${queueId}`),
  );
  return found.flat()[0];
}
