/**
 * The databases that hold accounts, and which of them answer. Shard 0 is the main database, without which nothing runs.
 * Any other is used only while it is reported to be up, so one that hangs holds up no work but its own.
 */
import type { BlobShelf } from '@postern/blobs';
import { isOutage, StoreUnavailable } from '@postern/platform';

const UNLISTED = 'it is not in POSTERN_SHARD_URLS on this node';

interface Channel {
  name: string;
  onNotify(payload: string, shard: number): void;
  onGap(shard: number): void;
  /** The shards on which it is heard, or is about to be. */
  shards: Set<number>;
}

export class Shards {
  /** In the installation. It is more than this node was given if a shard has been added since it started. */
  count: number;
  readonly #shelves: readonly BlobShelf[];
  /** Why each shard that is down is. */
  readonly #faults = new Map<number, unknown>();
  readonly #running = new Set<{ shard: number; abandon(error: Error): void }>();
  readonly #channels: Channel[] = [];

  /** One shelf for each shard, in order. */
  constructor(shelves: BlobShelf[]) {
    this.#shelves = shelves;
    this.count = shelves.length;
    for (const { shard } of shelves.slice(1)) this.#faults.set(shard, 'it has not answered yet');
  }

  /** With one shard no account can move, and nothing needs to allow for it. */
  get areSeveral(): boolean {
    return this.count > 1;
  }

  /** Throws while the shard is down. */
  shelf(shard: number): BlobShelf {
    const shelf = this.#shelves[shard];
    if (!shelf || this.#faults.has(shard)) throw unavailable(shard, this.#faults.get(shard) ?? UNLISTED);
    return shelf;
  }

  /** For work that would be wrong without one of them. Throws while any is down. */
  all(): BlobShelf[] {
    return Array.from({ length: this.count }, (_, shard) => this.shelf(shard));
  }

  up(): BlobShelf[] {
    return this.#shelves.filter(({ shard }) => !this.#faults.has(shard));
  }

  down(): number[] {
    return [...Array(this.count).keys()].filter((shard) => !this.#shelves[shard] || this.#faults.has(shard));
  }

  /** Stops waiting for `work`, without cancelling it, if the shard goes down. */
  async on<T>(shard: number, work: (shelf: BlobShelf) => Promise<T>): Promise<T> {
    const shelf = this.shelf(shard);
    if (shard === 0) return work(shelf);
    const { promise: abandoned, reject } = Promise.withResolvers<never>();
    const running = { shard, abandon: reject };
    this.#running.add(running);
    return Promise.race([Promise.try(work, shelf), abandoned]).finally(() => this.#running.delete(running));
  }

  /** Runs `work` on all shards side by side, and gives the results of those that are up. */
  async onEach<T>(work: (shelf: BlobShelf) => Promise<T>): Promise<T[]> {
    const outcomes = await Promise.allSettled(this.up().map(({ shard }) => this.on(shard, work)));
    return outcomes.flatMap((outcome, index) => {
      if (outcome.status === 'fulfilled') return [outcome.value];
      if (index === 0 || !isOutage(outcome.reason)) throw outcome.reason;
      return [];
    });
  }

  /** Hears a channel on every shard, for good. `onGap` is called whenever notifications may have been missed. */
  async listen(name: string, onNotify: Channel['onNotify'], onGap: Channel['onGap']): Promise<void> {
    const channel = { name, onNotify, onGap, shards: new Set<number>() };
    await this.#hear(channel, this.shelf(0));
    this.#channels.push(channel);
    await this.onEach((shelf) => this.#hear(channel, shelf));
  }

  /** To be called every so often while the shard answers. */
  reportUp(shard: number): void {
    const wasDown = this.#faults.delete(shard);
    for (const channel of this.#channels) {
      this.#hear(channel, this.shelf(shard)).catch(() => {});
      if (wasDown) channel.onGap(shard);
    }
  }

  reportDown(shard: number, fault: unknown): void {
    this.#faults.set(shard, fault);
    for (const running of this.#running) if (running.shard === shard) running.abandon(unavailable(shard, fault));
  }

  /** Once it has begun, the driver listens again after each loss of the connection. */
  async #hear(channel: Channel, { shard, database }: BlobShelf): Promise<void> {
    if (channel.shards.has(shard)) return;
    channel.shards.add(shard);
    try {
      const onNotify = (payload: string) => channel.onNotify(payload, shard);
      await database.listen(channel.name, onNotify, () => channel.onGap(shard));
    } catch (error) {
      channel.shards.delete(shard);
      throw error;
    }
  }
}

function unavailable(shard: number, fault: unknown): StoreUnavailable {
  return new StoreUnavailable(`database of shard ${shard}`, fault);
}
