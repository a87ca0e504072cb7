/** The outbox in figures, for metrics and for the operator's live view. */
import { scan } from '@postern/platform';
import { listDue } from './claims.ts';
import { type OutboxParts, WAITING_STATES } from './model.ts';

/** Counts of recipients by state. */
export interface DestinationSummary extends Record<(typeof WAITING_STATES)[number], number> {
  destination: string;
  oldestAt: string;
  /** The host of the latest attempts, and how we are pacing it. */
  host: string | null;
  concurrency: number | null;
  pausedUntil: string | null;
  lastError: string | null;
}

type Counts = Omit<DestinationSummary, 'concurrency' | 'pausedUntil' | 'oldestAt'> & { oldest: number; total: number };

/** The destinations with the most waiting mail, most first. */
export async function summarizeDestinations(parts: OutboxParts, limit: number): Promise<DestinationSummary[]> {
  const counted: Counts[] = [];
  await parts.mailstore.shards.onEach(async ({ database }) => {
    const rows = await scan(
      database,
      (sql) => sql<typeof counted>`
        select counts.*, latest.host, latest.reply as last_error from (
          select destination, count(*) as total, min(since) as oldest,
            max(queue_id) filter (where attempted_at is not null) as last_id,
            count(*) filter (where state = 'scheduled') as scheduled, count(*) filter (where state = 'queued') as queued,
            count(*) filter (where state = 'sending') as sending, count(*) filter (where state = 'deferred') as deferred,
            count(*) filter (where state = 'held') as held
          from outbox_recipients where not is_finished
          group by destination order by total desc, destination limit ${limit}
        ) counts
        left join lateral (
          select host, reply from outbox_recipients
          where not is_finished and queue_id = counts.last_id and destination || '' = counts.destination limit 1
        ) latest on true`,
    );
    counted.push(...rows);
  });
  const merged = [...Map.groupBy(counted, ({ destination }) => destination).values()].map((group) => group.reduce(add));
  const top = merged.toSorted((a, b) => b.total - a.total).slice(0, limit);
  const paces = await parts.database<{ host: string; concurrency: number; pausedUntil: number }[]>`
    select host, concurrency, paused_until from outbound_hosts where host = any(${top.flatMap(({ host }) => host ?? [])}::text[])`;

  return top.map(({ destination, scheduled, queued, sending, deferred, held, oldest, host, lastError }) => {
    const { concurrency = null, pausedUntil: until = 0 } = paces.find((pace) => pace.host === host) ?? {};
    const pausedUntil = until > Date.now() ? new Date(until).toISOString() : null;
    const oldestAt = new Date(oldest).toISOString();
    return {
      destination,
      scheduled,
      queued,
      sending,
      deferred,
      held,
      oldestAt,
      host,
      concurrency,
      pausedUntil,
      lastError,
    };
  });
}

/** One destination's mail on two shards. */
function add(a: Counts, b: Counts): Counts {
  const sum = { ...(a.host === null ? b : a), total: a.total + b.total, oldest: Math.min(a.oldest, b.oldest) };
  for (const state of WAITING_STATES) sum[state] = a[state] + b[state];
  return sum;
}

/** Recipients that wait, held ones among them. Both counts read only an index. */
export async function countWaiting({ mailstore }: OutboxParts): Promise<{ waiting: number; held: number }> {
  const total = { waiting: 0, held: 0 };
  await mailstore.shards.onEach(async ({ database }) => {
    const [row] = await database<(typeof total)[]>`
      select
        (select count(*) from outbox_recipients where not is_finished) as waiting,
        (select count(*) from outbox_recipients where state = 'held') as held`;
    total.waiting += row?.waiting ?? 0;
    total.held += row?.held ?? 0;
  });
  return total;
}

/** How long the recipient that has been due longest has waited for a worker. */
export async function oldestDueSeconds({ mailstore }: OutboxParts): Promise<number> {
  const now = Date.now();
  const due = (await mailstore.shards.onEach(({ database }) => listDue(database))).flat();
  return due.reduce((longest, { dueAt }) => Math.max(longest, now - dueAt), 0) / 1000;
}
