/** Deletes what the outbox no longer needs. A finished message's bytes are long gone; its story stays in the trace. */
import { DAY_MS, scan } from '@postern/platform';
import type { OutboxParts } from './model.ts';
import { firstIdAt } from './operate.ts';

const KEEP_MS = 7 * DAY_MS;
const PAGE_MESSAGES = 1000;

export async function forgetFinished(parts: OutboxParts, signal: AbortSignal): Promise<void> {
  const before = Date.now() - KEEP_MS;
  await parts.mailstore.shards.onEach(async ({ shard, database }) => {
    for (let after: string | undefined = ''; after !== undefined && !signal.aborted;) {
      after = await forgetPage(parts, shard, after, before);
    }
    await scan(database, (sql) => sql`delete from idempotency_keys where at < ${before}`);
  });
  await scan(parts.database, async (sql) => {
    await sql`delete from mta_sts_policies where expires_at < ${Date.now()}`;
    await sql`delete from outbound_hosts where leased_until < ${before}`;
  });
}

/** Returns the last queue id that it dealt with, or undefined when there are no more. */
async function forgetPage({ mailstore }: OutboxParts, shard: number, after: string, before: number) {
  const page = await mailstore.shelf(shard).database<{ accountId: number; queueId: string; isSubmission: boolean }[]>`
    select account_id, queue_id, submission_id is not null as is_submission from outbox_messages
    where queue_id > ${after} and queue_id < ${firstIdAt(before)} and finished_at < ${before}
    order by queue_id limit ${PAGE_MESSAGES}`;
  if (page.length === 0) return undefined;

  const watched = page.filter(({ isSubmission }) => isSubmission).map(({ accountId }) => accountId);
  await mailstore.writeMany(shard, watched, async (sql, writers) => {
    const gone = await sql<{ accountId: number; submissionId: number | null }[]>`
      with m as (
        delete from outbox_messages where queue_id = any(${page.map(({ queueId }) => queueId)}::text[])
        returning account_id, queue_id, submission_id
      ),
      r as (delete from outbox_recipients r using m where (r.account_id, r.queue_id) = (m.account_id, m.queue_id))
      select account_id, submission_id from m`;
    for (const { accountId, submissionId } of gone) {
      if (submissionId !== null) writers.get(accountId)?.record('EmailSubmission', submissionId, 'destroyed');
    }
  });
  return page.at(-1)?.queueId;
}
