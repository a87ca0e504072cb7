/**
 * Moves due mail from the outbox to its lanes. Each destination with due mail has a feed of its own, which waits only
 * for its own DNS and its own host, so a slow destination delays no other.
 */
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_MS, LOCAL, type Outcome } from '@postern/outbox';
import { Contents } from './contents.ts';
import { deliverLocally } from './deliver-locally.ts';
import { type Figures, type Job, Jobs } from './jobs.ts';
import type { Crew, Lane } from './lane.ts';
import { Lanes } from './lanes.ts';
import type { OutboundDeps } from './outbound.ts';
import { type Route, Router } from './router.ts';
import { Setback } from './setback.ts';

/** Retries may take up only some of the feeds and lanes, so that new mail always finds one. */
const MAX_FEEDS = { fresh: 1000, swept: 300 };
const LOCAL_BATCH = 200;
const TICK_MS = 1000;
const DRAIN_MS = 20_000;
/** Mail that is deferred or bounced untried: a few at once, and the rest in batches that leave most of the time to others. */
const UNTRIED = { first: 10, batch: 500, restFactor: 20, maxRestMs: 5000 };

interface Feed {
  /** Set by a wake-up that came after the feed last looked. */
  hasNews: boolean;
}

export class Dispatcher {
  readonly #deps: OutboundDeps;
  readonly #stopping = new AbortController();
  readonly #hangUp = new AbortController();
  readonly #crew: Crew;
  readonly #router: Router;
  readonly #lanes: Lanes;
  readonly #feeds = new Map<string, Feed>();
  /** Destinations for which there was no room. */
  readonly #backlog = new Map<string, [shard: number, destination: string]>();
  /** Destinations with much due mail that cannot be tried now. */
  readonly #bulk = new Map<string, [shard: number, destination: string]>();
  #bulkWork: Promise<void> | undefined;
  #lastSentAt = -Infinity;
  #isTicking = false;

  constructor(deps: OutboundDeps, figures: Figures) {
    setMaxListeners(0, this.#hangUp.signal, this.#stopping.signal);
    this.#deps = deps;
    const jobs = new Jobs(deps, figures, this.#stopping.signal);
    this.#crew = { deps, jobs, contents: new Contents(deps), hangUp: this.#hangUp.signal };
    this.#router = new Router(deps);
    this.#lanes = new Lanes(this.#crew);
  }

  /** These destinations may have due mail. */
  wake(shard: number, destinations: string[], { isFresh }: { isFresh: boolean }): void {
    for (const destination of destinations) {
      const key = `${shard} ${destination}`;
      const feed = this.#feeds.get(key);
      if (!isFresh && this.#bulk.has(key)) continue;
      if (feed) feed.hasNews = true;
      else if (this.#hasRoom(isFresh || destination === LOCAL)) void this.#feed(key, shard, destination);
      else this.#backlog.set(key, [shard, destination]);
    }
  }

  /** The operator may have changed routes, ended a pause, or stopped mail that we have claimed. */
  async refresh(): Promise<void> {
    this.#router.forget();
    await this.#renew(0);
    for (const feed of this.#feeds.values()) feed.hasNews = true;
  }

  /** Transactions that have begun get some time to end, since cutting one short may repeat its message. */
  async close(): Promise<void> {
    this.#stopping.abort();
    this.#lanes.drain();
    const timer = setTimeout(() => this.#hangUp.abort(), DRAIN_MS);
    await this.#bulkWork;
    while (this.#feeds.size > 0 || this.#crew.jobs.size > 0) await sleep(20);
    clearTimeout(timer);
    await this.#lanes.releaseAll();
  }

  #hasRoom(isFresh: boolean): boolean {
    const busy = Math.max(this.#feeds.size, this.#lanes.size);
    return !this.#stopping.signal.aborted && busy < (isFresh ? MAX_FEEDS.fresh : MAX_FEEDS.swept);
  }

  #startBacklog(): void {
    for (const [key, [shard, destination]] of this.#backlog) {
      if (!this.#hasRoom(false)) return;
      this.#backlog.delete(key);
      if (!this.#feeds.has(key)) void this.#feed(key, shard, destination);
    }
  }

  async #feed(key: string, shard: number, destination: string): Promise<void> {
    const feed: Feed = { hasNews: true };
    this.#feeds.set(key, feed);
    if (!this.#isTicking) void this.#tick();
    try {
      while (feed.hasNews && !this.#stopping.signal.aborted) {
        feed.hasNews = false;
        if (await this.#step(feed, shard, destination)) feed.hasNews = true;
      }
    } catch (err) {
      this.#deps.log.warn({ err, destination }, 'outgoing mail left to the next sweep');
    }
    this.#feeds.delete(key);
    this.#startBacklog();
  }

  /** Deals with one batch, and says whether there may be more. */
  async #step(feed: Feed, shard: number, destination: string): Promise<boolean> {
    if (destination === LOCAL) {
      const jobs = await this.#crew.jobs.claim(shard, LOCAL, LOCAL_BATCH);
      await Promise.all(jobs.map((job) => deliverLocally(this.#crew, job)));
      return jobs.length > 0;
    }
    const way = await this.#findWay(destination);
    if (!way) return false;
    if ('status' in way) {
      if (await this.#settleUntried(shard, destination, way, UNTRIED.first)) {
        this.#bulk.set(`${shard} ${destination}`, [shard, destination]);
        this.#bulkWork ??= Promise.resolve().then(() => this.#workInBulk());
      }
      return false;
    }

    const { lane, route } = way;
    lane.feeds++;
    try {
      const limit = await lane.room();
      if (lane.isClosed || lane.pace.pause(route)) return true;
      feed.hasNews = false;
      const jobs = await this.#crew.jobs.claim(shard, destination, limit);
      lane.add(jobs, route);
      if (lane.pace.isReachable) this.#lastSentAt = performance.now();
      return countRecipients(jobs) >= limit;
    } finally {
      lane.feeds--;
    }
  }

  /** An outcome if the destination cannot be tried now; undefined if its host is with another worker. */
  async #findWay(destination: string): Promise<{ lane: Lane; route: Route } | Outcome | undefined> {
    const route = await this.#router.find(destination);
    if (route instanceof Setback) return route.outcome;
    const lane = await this.#lanes.open(route.lane);
    return lane && (lane.pace.pause(route) ?? { lane, route });
  }

  async #settleUntried(shard: number, destination: string, outcome: Outcome, limit: number): Promise<boolean> {
    const { jobs } = this.#crew;
    const claimed = await jobs.claim(shard, destination, limit);
    const finishing = Promise.all(claimed.map((job) => jobs.finish(job, outcome)));
    await this.#deps.outbox.parts.mailstore.shards.on(shard, () => finishing);
    return countRecipients(claimed) >= limit;
  }

  /** One batch for one destination at a time, resting after each for as long as other mail is moving. */
  async #workInBulk(): Promise<void> {
    for (const [key, [shard, destination]] of this.#bulk) {
      if (this.#stopping.signal.aborted) break;
      let hasMore = false;
      let spentMs = 0;
      try {
        const way = await this.#findWay(destination);
        const started = performance.now();
        if (way && 'status' in way) hasMore = await this.#settleUntried(shard, destination, way, UNTRIED.batch);
        else this.wake(shard, [destination], { isFresh: true });
        spentMs = performance.now() - started;
      } catch (err) {
        this.#deps.log.warn({ err, destination }, 'outgoing mail left to the next sweep');
      }
      this.#bulk.delete(key);
      if (hasMore) this.#bulk.set(key, [shard, destination]);
      const isContended = performance.now() - this.#lastSentAt < TICK_MS;
      const rest = Math.min(spentMs * (isContended ? UNTRIED.restFactor : 1), UNTRIED.maxRestMs);
      await sleep(rest, undefined, this.#stopping).catch(() => {});
    }
    this.#bulkWork = undefined;
  }

  async #tick(): Promise<void> {
    this.#isTicking = true;
    do {
      await sleep(TICK_MS, undefined, { ref: false });
      await this.#renew(LEASE_MS / 4);
      this.#startBacklog();
    } while (this.#bulkWork || this.#feeds.size + this.#lanes.size + this.#crew.jobs.size > 0);
    this.#isTicking = false;
  }

  async #renew(claimAgeMs: number): Promise<void> {
    await Promise.all([this.#crew.jobs.renew(claimAgeMs), this.#lanes.renew()]).catch((err: unknown) => {
      this.#deps.log.warn({ err }, 'cannot renew claims on outgoing mail');
    });
  }
}

function countRecipients(jobs: Job[]): number {
  return jobs.reduce((sum, { entry }) => sum + entry.recipients.length, 0);
}
