/**
 * A sender's name on this site: the people who report its mail, against how much it sends. A report is a row of the
 * reporter's own, and volumes are counted in memory and added now and then, so no row is contended.
 */
import type { Shards } from '@postern/mailstore';
import { DAY_MS, type Sql } from '@postern/platform';

const WINDOW_DAYS = 30;
/** Fewer could be one person's grudge, and could be told apart. */
const LEAST_REPORTERS = 3;
/** From each share of reporters among copies delivered, the points. */
const POINTS = [
  [0.1, 5],
  [0.02, 3],
  [0.003, 1.5],
] as const;

export async function loadReputation(main: Sql, shards: Shards): Promise<Map<string, number>> {
  const reporters = new Map<string, number>();
  await shards.onEach(async ({ database: sql }) => {
    const rows = await sql<{ sender: string; net: number }[]>`
      select sender, count(distinct account_id) filter (where is_spam) - count(distinct account_id) filter (where not is_spam) as net
      from spam_lessons
      where sender is not null and at > ${Date.now() - WINDOW_DAYS * DAY_MS}
        and not exists (select from spam_settings where account_id = spam_lessons.account_id and not shares_reports)
      group by sender`;
    for (const { sender, net } of rows) reporters.set(sender, (reporters.get(sender) ?? 0) + net);
  });
  const reported = [...reporters].filter(([, count]) => count >= LEAST_REPORTERS);
  if (reported.length === 0) return new Map();

  const volumes = await main<{ sender: string; copies: number }[]>`
    select sender, sum(copies)::bigint as copies from sender_volumes
    where sender = any(${reported.map(([sender]) => sender)}::text[]) group by sender`;
  const copiesOf = new Map(volumes.map(({ sender, copies }) => [sender, copies]));
  const pointsFor = (share: number) => POINTS.find(([least]) => share >= least)?.[1] ?? 0;
  return new Map(reported.map(([sender, count]) => [sender, pointsFor(count / (copiesOf.get(sender) ?? 1))]));
}

/** A crash loses the counts since the last flush, which only makes a sender's share of reports a little higher. */
export class SenderVolumes {
  #copies = new Map<string, number>();

  count(sender: string): void {
    this.#copies.set(sender, (this.#copies.get(sender) ?? 0) + 1);
  }

  async flush(sql: Sql): Promise<void> {
    const counted = this.#copies;
    if (counted.size === 0) return;
    this.#copies = new Map();
    const today = Math.floor(Date.now() / DAY_MS);
    // In one order, so that two workers cannot deadlock.
    await sql`
      insert into sender_volumes
      select sender, ${today}::int, copies
      from unnest(${[...counted.keys()]}::text[], ${[...counted.values()]}::bigint[]) as given (sender, copies)
      order by sender
      on conflict (sender, day) do update set copies = sender_volumes.copies + excluded.copies`;
    await sql`delete from sender_volumes where day < ${today - WINDOW_DAYS}`;
  }
}
