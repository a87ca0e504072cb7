/**
 * Every change to a queued recipient, by a worker, an operator or the sender. The new state, the report that it causes,
 * its trace and the account's history commit together, so a crash can neither lose a bounce nor send one twice.
 */
import { changeReferences, readBlobs } from '@postern/blobs';
import type { AccountWriter } from '@postern/mailstore';
import { isOutage, rowsOf, type Sql } from '@postern/platform';
import type { TraceEvent, TraceKind } from '@postern/trace';
import { insertMessages } from './enqueue.ts';
import { isFinished, type OutboxEntry, type OutboxParts, type QueuedRecipient, type RecipientState } from './model.ts';
import { checkUnattended, type PreparedMessage, storeMessages } from './prepare.ts';
import { traceWithin } from './relay-trace.ts';
import { composeReport, isWanted, type ReportAction } from './report.ts';

export interface Change {
  entry: OutboxEntry;
  next: QueuedRecipient;
  /** The fence: the change applies only if the row still has this claim. A finished row never changes. */
  claim: number | 'any';
  report?: ReportAction | undefined;
  /** For the trace, in place of the reply. */
  note?: string | undefined;
  /** For the trace, in place of the new state. */
  event?: TraceKind | undefined;
}

const EVENTS: Record<RecipientState, TraceKind> = {
  scheduled: 'retried',
  queued: 'retried',
  sending: 'retried',
  deferred: 'deferred',
  held: 'held',
  sent: 'sent',
  delivered: 'sent',
  bounced: 'bounced',
  cancelled: 'cancelled',
  removed: 'removed',
};

/** Applies changes to one shard, and returns those that passed their fence. It may throw `AccountsMoving`. */
export async function settle(parts: OutboxParts, shard: number, changes: Change[]): Promise<Change[]> {
  const reports = await prepareReports(parts, shard, changes);
  // An account is locked if it has history to write, or could be moving.
  const locked = changes.filter(({ entry }) => entry.submissionId !== null || parts.mailstore.shards.areSeveral);
  const accountIds = [...new Set(locked.map(({ entry }) => entry.accountId))];
  return parts.mailstore.writeMany(shard, accountIds, async (sql, writers) => {
    const applied = await applyChanges(parts, sql, writers, changes);
    const owed = [...new Set(applied.flatMap((change) => reports.get(change) ?? []))];
    await insertMessages(parts, sql, shard, owed);
    return applied;
  });
}

/** The part of `settle` that runs in a transaction, for changes that cause no report. */
export async function applyChanges(
  parts: OutboxParts,
  sql: Sql,
  writers: ReadonlyMap<number, AccountWriter>,
  changes: Change[],
): Promise<Change[]> {
  const updated = await sql<{ queueId: string; position: number }[]>`
    update outbox_recipients r
    set (state, is_finished, due_at, since, claim, attempts, is_delay_reported, hold_reason, attempted_at, host, tls, status, reply)
      = (g.state, g.is_finished, g.due_at, g.since, 0, g.attempts, g.is_delay_reported, g.hold_reason, g.attempted_at,
         g.host, g.tls, g.status, g.reply)
    from ${rowsOf(sql, 'outbox_recipients', changes.map(rowOf))} g
    where (r.account_id, r.queue_id, r.position) = (g.account_id, g.queue_id, g.position)
      and r.is_finished is not true and (g.claim is null or r.claim = g.claim)
    returning r.queue_id, r.position`;
  const keys = new Set(updated.map(({ queueId, position }) => `${queueId} ${position}`));
  const applied = changes.filter(({ entry, next }) => keys.delete(`${entry.queueId} ${next.position}`));
  const [first] = applied;
  if (!first) return [];

  const [changed] = await Promise.all([
    countFinished(sql, applied),
    traceWithin(parts, sql, first.entry.shard, eventsOf(applied)),
  ]);
  for (const { accountId, submissionId } of changed) {
    if (submissionId !== null) writers.get(accountId)?.record('EmailSubmission', submissionId, 'updated');
  }
  return applied;
}

/** The message's row is the lock under which exactly one transaction finishes it, and lets its bytes go. */
async function countFinished(sql: Sql, applied: Change[]) {
  const groups = [...Map.groupBy(applied, ({ entry }) => entry.queueId).values()];
  const blobs = new Map(applied.map(({ entry }) => [entry.queueId, entry.blob]));
  const rows = groups.flatMap((group) => {
    const count = group.filter(({ next }) => isFinished(next.state)).length;
    const entry = group[0]?.entry;
    const matters = entry && (count > 0 || entry.submissionId !== null);
    return matters ? { account_id: entry.accountId, queue_id: entry.queueId, unfinished: count } : [];
  });
  if (rows.length === 0) return [];
  const changed = await sql<{ accountId: number; queueId: string; submissionId: number | null; unfinished: number }[]>`
    update outbox_messages m set
      unfinished = m.unfinished - g.unfinished,
      blob = case when m.unfinished > g.unfinished then m.blob end,
      finished_at = case when m.unfinished = g.unfinished then ${Date.now()}::bigint end
    from ${rowsOf(sql, 'outbox_messages', rows)} g
    where (m.account_id, m.queue_id) = (g.account_id, g.queue_id)
    returning m.account_id, m.queue_id, m.submission_id, m.unfinished`;
  const finished = changed.filter(({ unfinished }) => unfinished === 0);
  await changeReferences(
    sql,
    [],
    finished.flatMap(({ queueId }) => blobs.get(queueId) ?? []),
  );
  return changed;
}

/** One report for each message and action. Their bytes are stored now, and used only if the changes apply. */
async function prepareReports(parts: OutboxParts, shard: number, changes: Change[]) {
  const wanted = changes.filter(({ entry, next, report }) => report && isWanted(report, entry, next));
  const reports = new Map<Change, PreparedMessage>();
  for (const group of Map.groupBy(wanted, ({ entry, report }) => `${entry.queueId} ${report}`).values()) {
    const [{ entry, report: action } = {}] = group;
    if (!entry || !action) continue;
    const report = { action, message: entry, recipients: group.map(({ next }) => next) };
    const outgoing = composeReport(parts.settings.hostname, report, await readOriginal(parts, entry));
    const checked = await checkUnattended(parts, { id: entry.accountId, shard }, entry.details.domain, outgoing);
    for (const prepared of await storeMessages(parts, shard, [checked])) {
      for (const change of group) reports.set(change, prepared);
    }
  }
  return reports;
}

/** The sender must hear of a failure even if the message's own bytes are damaged. */
async function readOriginal({ mailstore }: OutboxParts, { shard, blob }: OutboxEntry): Promise<Buffer> {
  try {
    return Buffer.concat(await readBlobs(mailstore.shelf(shard), blob === null ? [] : [blob]));
  } catch (error) {
    if (isOutage(error)) throw error;
    return Buffer.alloc(0);
  }
}

function rowOf({ entry, next, claim }: Change) {
  return {
    account_id: entry.accountId,
    queue_id: entry.queueId,
    position: next.position,
    claim: claim === 'any' ? null : claim,
    state: next.state,
    is_finished: isFinished(next.state),
    due_at: next.dueAt,
    since: next.since,
    attempts: next.attempts,
    is_delay_reported: next.isDelayReported,
    hold_reason: next.holdReason,
    attempted_at: next.attemptedAt,
    host: next.host,
    tls: next.tls,
    status: next.status,
    reply: next.reply,
  };
}

/** Recipients of one message with the same story share an event. */
function eventsOf(applied: Change[]): TraceEvent[] {
  const events = new Map<string, TraceEvent & { to: string[] }>();
  for (const { entry, next, note, event: kind = EVENTS[next.state] } of applied) {
    const way = next.host ? `${next.host}, ${next.tls ?? 'no TLS'}: ` : '';
    const detail = note ?? `${way}${next.reply ?? ''}`;
    const key = `${entry.queueId} ${kind} ${detail}`;
    const event = events.getOrInsert(key, { at: Date.now(), kind, queueId: entry.queueId, to: [], detail });
    event.to.push(next.address);
  }
  return [...events.values()];
}
