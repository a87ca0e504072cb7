/** Checks that no submitted message is lost: each is whole in the outbox, or the trace tells how every recipient ended. */
import type { Database } from '@postern/platform';
import type { TraceEvent } from '@postern/trace';
import { type OutboxParts, SERVER_ACCOUNT } from './model.ts';

const ENDINGS = new Set(['sent', 'bounced', 'cancelled', 'removed']);

export class OutboxAudit {
  submitted = 0;
  readonly #databases: Database[];
  /** Those that the outbox does not account for, with the recipients whose end has not been seen. */
  readonly #missing = new Map<string, { event: TraceEvent; open: Set<string> }>();

  constructor({ mailstore }: OutboxParts) {
    this.#databases = mailstore.shards.all().map(({ database }) => database);
  }

  /** Takes the trace a page at a time, in order. */
  async see(events: TraceEvent[]): Promise<void> {
    const submissions = events.filter(({ kind }) => kind === 'submitted');
    this.submitted += submissions.length;
    for (const event of await this.#unaccounted(submissions)) {
      this.#missing.set(event.queueId ?? '', { event, open: new Set(event.to) });
    }
    for (const { kind, queueId = '', to = [] } of events) {
      const open = ENDINGS.has(kind) ? this.#missing.get(queueId)?.open : undefined;
      for (const address of to) open?.delete(address);
      if (open?.size === 0) this.#missing.delete(queueId);
    }
  }

  faults(): { queueId: string; problem: string }[] {
    return [...this.#missing].map(([queueId, { event, open }]) => ({
      queueId,
      problem: `Message ${queueId} from <${event.from}> to ${[...open].join(', ')} was submitted, and is not sent, queued or bounced.`,
    }));
  }

  /** An account that was removed took its mail with it. */
  async #unaccounted(submissions: TraceEvent[]): Promise<TraceEvent[]> {
    if (submissions.length === 0) return [];
    const owed = new Set<string | undefined>();
    const whole = new Set<string | undefined>();
    for (const sql of this.#databases) {
      const rows = await sql<{ queueId: string; isOwed: boolean; isWhole: boolean | null }[]>`
        select g.queue_id,
          g.account_id = ${SERVER_ACCOUNT.id} or exists (select from mail_accounts where account_id = g.account_id) as is_owed,
          (select (m.unfinished = 0 or m.blob is not null) and r.total = g.total and r.waiting = m.unfinished
           from outbox_messages m, (
             select count(*) as total, count(*) filter (where due_at is not null or state = 'held') as waiting
             from outbox_recipients where (account_id, queue_id) = (g.account_id, g.queue_id)
           ) r
           where (m.account_id, m.queue_id) = (g.account_id, g.queue_id)) as is_whole
        from unnest(
          ${submissions.map(({ accountIds }) => accountIds?.[0] ?? 0)}::bigint[],
          ${submissions.map(({ queueId }) => queueId ?? '')}::text[],
          ${submissions.map(({ to }) => to?.length ?? 0)}::int[]
        ) as g (account_id, queue_id, total)`;
      for (const { queueId, isOwed, isWhole } of rows) {
        if (isOwed) owed.add(queueId);
        if (isWhole) whole.add(queueId);
      }
    }
    return submissions.filter(({ queueId }) => owed.has(queueId) && !whole.has(queueId));
  }
}
