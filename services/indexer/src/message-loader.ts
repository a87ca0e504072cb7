/** Reads messages for the index. The reads of several accounts are made as one, since a stored object serves many. */
import { readBlobs } from '@postern/blobs';
import type { AccountRef, Mailstore, StoredEmail } from '@postern/mailstore';
import { errorCode, groupCommit, isOutage, type Log } from '@postern/platform';
import type { Batch } from '@postern/search';

interface Deps {
  log: Log;
  mailstore: Mailstore;
}

interface Order {
  shard: number;
  hashes: string[];
  contents: Buffer[];
}

/** Decompressing this many holds the thread for about 30 ms. */
const GROUP_BLOBS = 800;

export class MessageLoader {
  readonly #deps: Deps;
  readonly #submit = groupCommit<Order>((orders) => this.#fill(orders), {
    maxItems: GROUP_BLOBS,
    maxWeight: GROUP_BLOBS,
    weigh: ({ hashes }) => hashes.length,
  });

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** The messages end to end in a buffer of their own, which can be handed to another thread. */
  async load({ shard }: AccountRef, stored: StoredEmail[]): Promise<Pick<Batch, 'emails' | 'messages'>> {
    const order: Order = { shard, hashes: stored.map(({ blob }) => blob), contents: [] };
    if (stored.length > 0) await this.#submit(order);

    const messages = Buffer.allocUnsafeSlow(stored.reduce((sum, { size }) => sum + size, 0));
    let end = 0;
    const emails = stored.map(({ key, threadId, receivedAt, prefix }, index) => {
      end += messages.write(prefix, end);
      end += order.contents[index]?.copy(messages, end) ?? 0;
      return { key, threadId, receivedAt, end };
    });
    return { emails, messages };
  }

  async #fill(orders: Order[]): Promise<void> {
    for (const [shard, group] of Map.groupBy(orders, (order) => order.shard)) {
      const contents = await this.#read(
        shard,
        group.flatMap(({ hashes }) => hashes),
      );
      for (const order of group) order.contents = contents.splice(0, order.hashes.length);
    }
  }

  /** A blob that cannot be read counts as empty, so that it does not keep the rest of an account from being found. */
  async #read(shard: number, hashes: string[]): Promise<Buffer[]> {
    try {
      return await readBlobs(this.#deps.mailstore.shelf(shard), hashes);
    } catch (err) {
      if (isOutage(err)) throw err;
      if (hashes.length > 1) {
        const half = hashes.length >> 1;
        return [...(await this.#read(shard, hashes.slice(0, half))), ...(await this.#read(shard, hashes.slice(half)))];
      }
      const wasDestroyed = errorCode(err) === 'missingBlob';
      if (!wasDestroyed) this.#deps.log.error({ err }, 'a message cannot be read, and is left out of the search index');
      return [Buffer.alloc(0)];
    }
  }
}
