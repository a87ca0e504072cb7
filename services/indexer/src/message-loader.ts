/** Reads messages for the index. The reads of several accounts are made as one, since a stored object serves many. */
import type { AccountRef, Mailstore, StoredEmail } from '@postern/mailstore';
import { errorCode, groupCommitBy, isOutage, type Log } from '@postern/platform';
import { type Batch, readForText } from '@postern/search';

interface Deps {
  log: Log;
  mailstore: Mailstore;
}

interface Order {
  shard: number;
  emails: StoredEmail[];
  contents: Buffer[];
}

/** Decompressing this many holds the thread for about 30 ms. */
const GROUP_BLOBS = 800;

export class MessageLoader {
  readonly #deps: Deps;
  readonly #submit = groupCommitBy<Order>(
    ({ shard }) => shard,
    (orders, shard) => this.#fill(shard, orders),
    {
      maxItems: GROUP_BLOBS,
      maxWeight: GROUP_BLOBS,
      weigh: ({ emails }) => emails.length,
    },
  );

  constructor(deps: Deps) {
    this.#deps = deps;
  }

  /** The messages end to end in a buffer of their own, which can be handed to another thread. */
  async load(account: AccountRef, stored: StoredEmail[]): Promise<Pick<Batch, 'emails' | 'messages'>> {
    const order: Order = { shard: account.shard, emails: stored, contents: [] };
    const submit = () => this.#submit(Object.assign(order, { shard: account.shard }));
    if (stored.length > 0) await this.#deps.mailstore.follow(account, submit);

    const length = [...stored.map(({ prefix }) => prefix), ...order.contents].reduce(
      (sum, piece) => sum + Buffer.byteLength(piece),
      0,
    );
    const messages = Buffer.allocUnsafeSlow(length);
    let end = 0;
    const emails = stored.map(({ key, threadId, receivedAt, prefix }, index) => {
      end += messages.write(prefix, end);
      end += order.contents[index]?.copy(messages, end) ?? 0;
      return { key, threadId, receivedAt, end };
    });
    return { emails, messages };
  }

  async #fill(shard: number, orders: Order[]): Promise<void> {
    const contents = await this.#read(
      shard,
      orders.flatMap(({ emails }) => emails),
    );
    for (const order of orders) order.contents = contents.splice(0, order.emails.length);
  }

  /** A blob that cannot be read counts as empty, so that it does not keep the rest of an account from being found. */
  async #read(shard: number, emails: StoredEmail[]): Promise<Buffer[]> {
    try {
      return await this.#deps.mailstore.shards.on(shard, (shelf) => readForText(shelf, emails));
    } catch (err) {
      if (isOutage(err)) throw err;
      if (emails.length > 1) {
        const half = emails.length >> 1;
        return [...(await this.#read(shard, emails.slice(0, half))), ...(await this.#read(shard, emails.slice(half)))];
      }
      const wasDestroyed = errorCode(err) === 'missingBlob';
      if (!wasDestroyed) this.#deps.log.error({ err }, 'a message cannot be read, and is left out of the search index');
      return [Buffer.alloc(0)];
    }
  }
}
