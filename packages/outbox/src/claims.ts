/**
 * How workers take recipients. A claim is a random token, with `due_at` as its end: if the worker dies or stalls, the
 * row simply falls due again. `settle` then refuses the old token, so a late worker cannot overwrite a newer result.
 */
import { randomInt } from 'node:crypto';
import { isStaying, type Shards } from '@postern/mailstore';
import type { Database } from '@postern/platform';
import { entriesOf, entryColumns, type EntryRow } from './entries.ts';
import type { OutboxEntry } from './model.ts';

/** Of claims on recipients and of leases on hosts. */
export const LEASE_MS = 10_000;

export interface ClaimRequest {
  destination: string;
  /** A message's recipients at the destination are claimed together, so there may be more. */
  limit: number;
}

export function newToken(): number {
  return randomInt(1, 2 ** 48);
}

/** Each destination that has waiting mail, and when its first is due. It reads one index entry for each. */
export async function listDue(sql: Database): Promise<{ destination: string; dueAt: number }[]> {
  return sql<{ destination: string; dueAt: number }[]>`
    with recursive first as (
      (select destination, due_at from outbox_recipients where due_at is not null order by destination, due_at limit 1)
      union all
      select next.* from first cross join lateral (
        select destination, due_at from outbox_recipients
        where due_at is not null and destination > first.destination
        order by destination, due_at limit 1
      ) next
    )
    select destination, due_at from first`;
}

/** Claims the recipients that have been due longest. Those under the worker's own `liveTokens` are still being sent. */
export async function claimDue(
  shards: Shards,
  shard: number,
  requests: ClaimRequest[],
  token: number,
  liveTokens: number[],
): Promise<OutboxEntry[]> {
  const sql = shards.shelf(shard).database;
  const now = Date.now();
  // The inner conditions are written so that they match no index but the primary key.
  const rows = await sql<EntryRow[]>`
    with picked as (
      select distinct wanted.destination, account_id, queue_id
      from unnest(
        ${requests.map(({ destination }) => destination)}::text[],
        ${requests.map(({ limit }) => limit)}::int[]
      ) as wanted (destination, count)
      cross join lateral (
        select account_id, queue_id from outbox_recipients
        where destination = wanted.destination and due_at <= ${now} and claim <> all(${liveTokens}::bigint[])
          ${shards.areSeveral ? sql`and ${isStaying(sql, sql`account_id`)}` : sql``}
        order by due_at limit wanted.count
      ) due
    ),
    r as (
      update outbox_recipients set state = 'sending', claim = ${token}, due_at = ${now + LEASE_MS}
      where ctid = any(array(
        select locked.ctid from picked cross join lateral (
          select ctid from outbox_recipients
          where (account_id, queue_id) = (picked.account_id, picked.queue_id)
            and destination || '' = picked.destination and coalesce(due_at <= ${now}, false)
            and claim <> all(${liveTokens}::bigint[])
          for update skip locked
        ) locked))
      returning *
    )
    select ${entryColumns(sql)} from r cross join lateral (
      select * from outbox_messages where (account_id, queue_id) = (r.account_id, r.queue_id) limit 1
    ) m
    order by m.queue_id`;
  return [...Map.groupBy(rows, ({ destination }) => destination).values()].flatMap((group) => entriesOf(shard, group));
}

/** Extends claims until a time. Returns the entries of which every recipient is still the worker's to send. */
export async function renewClaims(sql: Database, entries: OutboxEntry[], until: number): Promise<Set<OutboxEntry>> {
  const renewed = await sql<{ key: string }[]>`
    update outbox_recipients r set due_at = ${until} from ${claimsOf(sql, entries)}
    returning r.queue_id || ' ' || r.position || ' ' || r.claim as key`;
  const keys = new Set(renewed.map(({ key }) => key));
  const isWhole = ({ queueId, recipients }: OutboxEntry) =>
    recipients.every(({ position, claim }) => keys.has(`${queueId} ${position} ${claim}`));
  return new Set(entries.filter(isWhole));
}

/** How many of an account's recipients a worker may still be sending, or may still report on. */
export async function countClaimed(sql: Database, accountId: number): Promise<number> {
  const claimed = await sql`
    select from outbox_recipients where account_id = ${accountId} and claim <> 0 and due_at > ${Date.now() - LEASE_MS}`;
  return claimed.length;
}

/** Gives back recipients that were not tried, so that any worker may take them at once. */
export async function dropClaims(sql: Database, entries: OutboxEntry[]): Promise<void> {
  await sql`
    update outbox_recipients r set claim = 0, state = 'queued', due_at = ${Date.now()} from ${claimsOf(sql, entries)}`;
}

function claimsOf(sql: Database, entries: OutboxEntry[]) {
  const rows = entries.flatMap(({ accountId, queueId, recipients }) =>
    recipients.map(({ position, claim }) => ({ accountId, queueId, position, claim })),
  );
  return sql`
    unnest(
      ${rows.map(({ accountId }) => accountId)}::bigint[], ${rows.map(({ queueId }) => queueId)}::text[],
      ${rows.map(({ position }) => position)}::int[], ${rows.map(({ claim }) => claim)}::bigint[]
    ) as g (account_id, queue_id, position, claim)
    where (r.account_id, r.queue_id, r.position, r.claim) = (g.account_id, g.queue_id, g.position, g.claim)`;
}
