/** The messages that this worker has claimed: claiming them, keeping the claims alive, and recording what became of them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { AccountsMoving } from '@postern/mailstore';
import {
  type Change,
  changeAfter,
  claimDue,
  type ClaimRequest,
  dropClaims,
  isFinished,
  LEASE_MS,
  newToken,
  type OutboxEntry,
  type Outcome,
  type QueuedRecipient,
  renewClaims,
  settle,
} from '@postern/outbox';
import { groupCommitBy, isOutage } from '@postern/platform';
import type { OutboundDeps } from './outbound.ts';

/** RFC 5321 §4.5.3.1.8: what every server must take in one transaction. */
const MAX_RECIPIENTS = 100;
/** Allows for clocks that differ between nodes, and for the last bytes to arrive. */
const LEASE_MARGIN_MS = 1000;
const OUTAGE_WAIT_MS = 1000;

export interface Figures {
  attempts: { inc(labels: { state: string }): void };
  delay: { observe(seconds: number): void };
}

/** One message, for some of its recipients at one destination. */
export class Job {
  readonly entry: OutboxEntry;
  claimedAt: number;

  constructor(entry: OutboxEntry, claimedAt: number) {
    this.entry = entry;
    this.claimedAt = claimedAt;
  }

  /** False once another worker could have taken it, or the operator has stopped it. It must then not be sent. */
  get isOurs(): boolean {
    return Date.now() < this.claimedAt + LEASE_MS - LEASE_MARGIN_MS;
  }
}

export type Outcomes = Outcome | ((recipient: QueuedRecipient) => Outcome);

export function outcomeFor(recipient: QueuedRecipient, outcomes: Outcomes): Outcome {
  return typeof outcomes === 'function' ? outcomes(recipient) : outcomes;
}

interface Asking extends ClaimRequest {
  shard: number;
  jobs: Job[];
}

interface Result {
  job: Job;
  changes: Change[];
}

export class Jobs {
  readonly #deps: OutboundDeps;
  readonly #figures: Figures;
  readonly #stopping: AbortSignal;
  readonly #live = new Set<Job>();
  readonly #claim = groupCommitBy<Asking>(
    ({ shard }) => shard,
    (group, shard) => this.#claimGroup(shard, group),
    { maxItems: 200 },
  );
  readonly #settle = groupCommitBy<Result>(
    ({ job }) => job.entry.shard,
    (group, shard) => this.#settleGroup(shard, group),
    {
      maxItems: 500,
      // Each report holds a message in memory.
      maxWeight: 32 << 20,
      weigh: ({ job, changes }) =>
        changes.some(({ next }) => next.state !== 'sent') ? Math.min(job.entry.size, 1 << 20) : 0,
    },
  );

  constructor(deps: OutboundDeps, figures: Figures, stopping: AbortSignal) {
    this.#deps = deps;
    this.#figures = figures;
    this.#stopping = stopping;
  }

  /** Every job must end in `finish` or `giveBack`. */
  async claim(shard: number, destination: string, limit: number): Promise<Job[]> {
    const asking: Asking = { shard, destination, limit, jobs: [] };
    await this.#claim(asking);
    return asking.jobs;
  }

  /** Never rejects. While the database is down the result is kept and tried again, so that nothing is sent twice. */
  async finish(job: Job, outcomes: Outcomes): Promise<void> {
    const { entry } = job;
    const changes = entry.recipients.map((recipient) => changeAfter(entry, recipient, outcomeFor(recipient, outcomes)));
    await this.#settle({ job, changes });
    this.#live.delete(job);
  }

  /** Never rejects: a claim that cannot be given back runs out by itself. */
  async giveBack(jobs: Job[]): Promise<void> {
    for (const [shard, group] of Map.groupBy(jobs, ({ entry }) => entry.shard)) {
      const entries = group.map(({ entry }) => entry);
      await this.#shards
        .on(shard, ({ database }) => dropClaims(database, entries))
        .catch((err: unknown) => {
          this.#deps.log.warn({ err }, 'claims left to run out');
        });
    }
    for (const job of jobs) this.#live.delete(job);
  }

  /** Renews the claims that are older than `ageMs`. */
  async renew(ageMs: number): Promise<void> {
    const now = Date.now();
    const ageing = this.#live.values().filter(({ claimedAt }) => now - claimedAt >= ageMs);
    const byShard = Map.groupBy(ageing, ({ entry }) => entry.shard);
    await this.#shards.onEach(async ({ shard, database }) => {
      const jobs = byShard.get(shard);
      if (!jobs) return;
      const entries = jobs.map(({ entry }) => entry);
      const kept = await renewClaims(database, entries, now + LEASE_MS);
      for (const job of jobs) job.claimedAt = kept.has(job.entry) ? now : -Infinity;
    });
  }

  get size(): number {
    return this.#live.size;
  }

  async #claimGroup(shard: number, group: Asking[]): Promise<void> {
    const tokens = this.#live.values().map(({ entry }) => entry.recipients[0]?.claim ?? 0);
    const liveTokens = [...new Set(tokens)];
    const byDestination = new Map(group.map((asking) => [asking.destination, asking]));
    const claimedAt = Date.now();
    const entries = await this.#shards.on(shard, () => claimDue(this.#shards, shard, group, newToken(), liveTokens));
    for (const entry of entries) {
      const asking = byDestination.get(entry.recipients[0]?.destination ?? '');
      for (let start = 0; asking && start < entry.recipients.length; start += MAX_RECIPIENTS) {
        const job = new Job({ ...entry, recipients: entry.recipients.slice(start, start + MAX_RECIPIENTS) }, claimedAt);
        asking.jobs.push(job);
        this.#live.add(job);
      }
    }
  }

  async #settleGroup(shard: number, results: Result[]): Promise<void> {
    const { outbox, log } = this.#deps;
    for (;;) {
      try {
        const changes = results.flatMap((result) => result.changes);
        for (const change of await settle(outbox.parts, shard, changes)) this.#count(change);
        return;
      } catch (err) {
        log.error({ err }, 'cannot record the outcome of outgoing mail');
        // A move waits for claims, so these had long run out.
        if (err instanceof AccountsMoving) {
          const staying = results.filter(({ job }) => !err.places.has(job.entry.accountId));
          return this.#settleGroup(shard, staying);
        }
        if (this.#stopping.aborted || (!isOutage(err) && results.length === 1)) return;
        if (!isOutage(err)) break;
        await sleep(OUTAGE_WAIT_MS);
      }
    }
    for (const result of results) await this.#settleGroup(shard, [result]);
  }

  #count({ entry, next }: Change): void {
    const { state, address, host, reply } = next;
    this.#figures.attempts.inc({ state });
    if (isFinished(state) && state !== 'bounced') this.#figures.delay.observe((Date.now() - entry.sendAt) / 1000);
    this.#deps.log.debug({ queueId: entry.queueId, to: address, host, reply }, state);
  }

  get #shards() {
    return this.#deps.outbox.parts.mailstore.shards;
  }
}
