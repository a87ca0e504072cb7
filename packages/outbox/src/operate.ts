/** The operator's side of the outbox: finding mail by a filter, and acting on it. */
import type { Fragment, Sql } from '@postern/platform';
import { readEntries } from './entries.ts';
import { isFinished, type OutboxEntry, type OutboxParts, type QueuedRecipient } from './model.ts';
import { OPERATOR_GAVE_UP } from './report.ts';
import { type Change, settle } from './settle.ts';
import { wakeAllWorkers } from './wake.ts';

export const QUEUE_ACTIONS = ['retry', 'hold', 'release', 'bounce', 'remove'] as const;
export type QueueAction = (typeof QUEUE_ACTIONS)[number];

/** Selects waiting recipients. Every condition that is given must hold. */
export interface QueueFilter {
  ids?: string[] | undefined;
  /** A canonical domain or MX host, or `LOCAL`. */
  destination?: string | undefined;
  /** A canonical address, `@domain`, or the empty string for bounces. */
  sender?: string | undefined;
  states?: string[] | undefined;
  acceptedBefore?: number | undefined;
  acceptedAfter?: number | undefined;
  accountId?: number | undefined;
  holdReason?: string | undefined;
}

export interface Match {
  entry: OutboxEntry;
  /** Those of its recipients that the filter selects. */
  recipients: QueuedRecipient[];
}

/** The states in which an action has something to do. Mail that the sender scheduled is never sent early. */
const ACTS_ON: Record<QueueAction, string[]> = {
  retry: ['queued', 'deferred'],
  hold: ['scheduled', 'queued', 'sending', 'deferred'],
  release: ['held'],
  bounce: ['scheduled', 'queued', 'sending', 'deferred', 'held'],
  remove: ['scheduled', 'queued', 'sending', 'deferred', 'held'],
};
const PAGE_RECIPIENTS = 500;

/** One shard's matching mail, oldest first, a page at a time. */
export async function* findMatches(
  { mailstore }: OutboxParts,
  shard: number,
  filter: QueueFilter,
  pageSize = PAGE_RECIPIENTS,
): AsyncGenerator<Match[]> {
  const sql = mailstore.shelf(shard).database;
  for (let after = ''; ;) {
    const rows = await sql<{ queueId: string; position: number }[]>`
      select queue_id, position from outbox_recipients
      where not is_finished and queue_id > ${after} ${conditions(sql, filter)}
      order by queue_id fetch first (${pageSize}::int) rows with ties`;
    const last = rows.at(-1);
    if (!last) return;
    const selected = Map.groupBy(rows, ({ queueId }) => queueId);
    const entries = await readEntries(sql, shard, sql`m.queue_id = any(${[...selected.keys()]}::text[])`);
    yield entries.map((entry) => {
      const positions = new Set(selected.get(entry.queueId)?.map(({ position }) => position));
      const recipients = entry.recipients.filter(
        ({ position, state }) => positions.has(position) && !isFinished(state),
      );
      return { entry, recipients };
    });
    if (rows.length < pageSize) return;
    after = last.queueId;
  }
}

interface OutboxActionOptions {
  isDryRun?: boolean | undefined;
  reason?: string | undefined;
  /** For each forward that `bounce` leaves, since nobody could be told and it may be the only copy. */
  onUnbounceable?: () => void;
}

/** Yields what was changed, a page at a time; or, in a dry run, what would be. */
export async function* actOnOutbox(
  parts: OutboxParts,
  action: QueueAction,
  filter: QueueFilter,
  { isDryRun = false, reason, onUnbounceable }: OutboxActionOptions,
): AsyncGenerator<Match[]> {
  const states = ACTS_ON[action].filter((state) => filter.states?.includes(state) ?? true);
  // Bounces that this action causes are not for it to act on.
  const acceptedBefore = Math.min(filter.acceptedBefore ?? Infinity, Date.now() + 1);
  for (const { shard, database } of parts.mailstore.shards.up()) {
    for await (const matches of findMatches(parts, shard, { ...filter, states, acceptedBefore })) {
      const page: Match[] = [];
      for (const match of matches) {
        if (action === 'bounce' && match.entry.details.isSenderUnproven) onUnbounceable?.();
        else page.push(match);
      }
      if (isDryRun) {
        yield page;
        continue;
      }
      const changes = page.flatMap(({ entry, recipients }) =>
        recipients.map((recipient) => changeFor(action, entry, recipient, reason)),
      );
      if (action === 'retry' || action === 'release') await endPauses(parts, changes);
      const applied = await settle(parts, shard, changes);
      await wakeAllWorkers(database);
      const byEntry = Map.groupBy(applied, ({ entry }) => entry);
      yield [...byEntry].map(([entry, group]) => ({ entry, recipients: group.map(({ next }) => next) }));
    }
  }
}

function changeFor(action: QueueAction, entry: OutboxEntry, recipient: QueuedRecipient, reason?: string): Change {
  const now = Date.now();
  const note = reason ?? 'By the operator';
  const stopped = { ...recipient, dueAt: null, holdReason: null };
  switch (action) {
    case 'retry':
      return { entry, note, claim: 0, next: { ...recipient, state: 'queued', dueAt: now } };
    case 'hold':
      return {
        entry,
        note,
        claim: 'any',
        next: { ...stopped, state: 'held', holdReason: reason ?? 'Held by the operator.' },
      };
    case 'release': {
      // The five days start again, or mail that was held for long would fail at its first deferral.
      const dueAt = Math.max(now, entry.sendAt);
      const state = dueAt > now ? 'scheduled' : 'queued';
      return { entry, note, event: 'released', claim: 0, next: { ...stopped, state, dueAt, since: dueAt } };
    }
    case 'bounce': {
      const reply = `${OPERATOR_GAVE_UP} ${reason ?? ''}`.trim();
      const next: QueuedRecipient = { ...stopped, state: 'bounced', status: '5.0.0', reply, host: null, tls: null };
      return { entry, note, claim: 'any', next, report: 'failed' };
    }
    case 'remove':
      return { entry, note, claim: 'any', next: { ...stopped, state: 'removed' } };
  }
}

/** "Now" means now, also for a host that we were leaving alone. Its worker takes the pause from this row. */
async function endPauses({ database }: OutboxParts, changes: Change[]): Promise<void> {
  const hosts = [...new Set(changes.flatMap(({ next }) => next.host ?? []))];
  const destinations = [...new Set(changes.map(({ next }) => next.destination))];
  await database`
    update outbound_hosts set paused_until = 0
    where paused_until > ${Date.now()} and (host = any(${hosts}::text[]) or paused_by = any(${destinations}::text[]))`;
}

function conditions(sql: Sql, filter: QueueFilter): Fragment {
  const { ids, destination, sender, states, acceptedBefore, acceptedAfter, accountId, holdReason } = filter;
  const none = sql``;
  const bySender = (text: string) =>
    text.startsWith('@') ? sql`and right(sender, ${text.length}::int) = ${text}` : sql`and sender = ${text}`;
  return sql`
    ${ids ? sql`and queue_id = any(${ids}::text[])` : none}
    ${destination === undefined ? none : sql`and (destination = ${destination} or host = ${destination})`}
    ${sender === undefined ? none : bySender(sender)}
    ${states ? sql`and state = any(${states}::text[])` : none}
    ${acceptedBefore === undefined ? none : sql`and queue_id < ${firstIdAt(acceptedBefore)}`}
    ${acceptedAfter === undefined ? none : sql`and queue_id >= ${firstIdAt(acceptedAfter)}`}
    ${accountId === undefined ? none : sql`and account_id = ${accountId}`}
    ${holdReason === undefined ? none : sql`and hold_reason = ${holdReason}`}`;
}

/** A queue id starts with its time. */
export function firstIdAt(time: number): string {
  return Math.max(Math.floor(time), 0).toString(36).padStart(9, '0').toUpperCase();
}
