/** A queued message as it goes out: our signature and Received field, and then its stored bytes, unchanged. */
import { isAscii } from 'node:buffer';
import { readBlobs, streamBlob } from '@postern/blobs';
import { formatDate } from '@postern/mime';
import type { OutboxEntry, SigningKey } from '@postern/outbox';
import { describeError, groupCommitBy, isOutage, MemoryBudget } from '@postern/platform';
import { signMessage, splitMessage } from '@postern/senderauth';
import type { OutboundDeps } from './outbound.ts';
import { Setback } from './setback.ts';
import { toSevenBit } from './to-seven-bit.ts';

/** A larger message is read again as it is sent, so that a slow host cannot make us hold it in memory. */
export const SMALL_BYTES = 256 * 1024;
const MEMORY_BYTES = 64 << 20;
const STORE_RETRY_MS = 5000;

export interface Content {
  size: number;
  has8BitHeader: boolean;
  has8BitData: boolean;
  /** RFC 8689 §3: the sender asks that TLS policies be ignored. */
  waivesTls: boolean;
  chunks(): AsyncIterable<Buffer> | Iterable<Buffer>;
}

interface Reading {
  entry: OutboxEntry;
  bytes?: Buffer | undefined;
  key?: SigningKey | undefined;
}

export class Contents {
  readonly #deps: OutboundDeps;
  readonly #memory = new MemoryBudget(MEMORY_BYTES);
  /** Apart, since it is held while a host is sent to, and a slow one must not keep others' mail from being signed. */
  readonly #conversions = new MemoryBudget(MEMORY_BYTES);
  readonly #loaded = new WeakMap<OutboxEntry, Promise<Content>>();
  readonly #read = groupCommitBy<Reading>(
    ({ entry }) => entry.shard,
    (group, shard) => this.#readGroup(shard, group),
    {
      maxItems: 200,
      maxWeight: 4 << 20,
      weigh: ({ entry }) => entry.size,
    },
  );

  constructor(deps: OutboundDeps) {
    this.#deps = deps;
  }

  /** Rejects with a `Setback`. */
  load(entry: OutboxEntry): Promise<Content> {
    const signed = () => this.#sign(entry, { isSevenBit: false });
    const loading =
      this.#loaded.get(entry) ?? (entry.size <= SMALL_BYTES ? signed() : this.#memory.spend(entry.size, signed));
    this.#loaded.set(entry, loading);
    return loading.catch((error: unknown) => {
      throw storeSetback(error);
    });
  }

  /** For a host without 8BITMIME. The message is converted first and then signed, so that its signature holds. */
  inSevenBit<T>(entry: OutboxEntry, send: (content: Content) => Promise<T>): Promise<T> {
    const work = async () => send(await this.#sign(entry, { isSevenBit: true }));
    return entry.size <= SMALL_BYTES ? work() : this.#conversions.spend(entry.size, work);
  }

  async #sign(entry: OutboxEntry, { isSevenBit }: { isSevenBit: boolean }): Promise<Content> {
    const reading: Reading = { entry };
    // One damaged blob fails its whole group, whose other members are then read alone.
    await this.#read(reading).catch(() => this.#readGroup(entry.shard, [reading]));
    const message = reading.bytes && splitMessage(isSevenBit ? toSevenBit(reading.bytes) : reading.bytes, Infinity);
    if (!message) throw new Error('it has no bytes');

    // A forward is not signed: that would vouch for a stranger who had forged one of our own addresses.
    const signature = reading.key && entry.kind !== 'forward' ? await signMessage(message, reading.key) : '';
    const prefix = Buffer.from(signature + received(this.#deps.settings.hostname, entry));
    const { bytes, bodyStart, fields } = message;
    return {
      size: prefix.length + bytes.length,
      has8BitHeader: !isAscii(bytes.subarray(0, bodyStart)),
      has8BitData: !isAscii(bytes),
      waivesTls: fields.some(({ name, text }) => name === 'tls-required' && /:\s*no\s*$/i.test(text)),
      chunks: this.#source(entry, prefix, isSevenBit || entry.size <= SMALL_BYTES ? bytes : undefined),
    };
  }

  #source({ shard, blob }: OutboxEntry, prefix: Buffer, bytes: Buffer | undefined): Content['chunks'] {
    if (bytes) return () => [Buffer.concat([prefix, bytes])];
    const shelf = this.#deps.outbox.parts.mailstore.shelf(shard);
    return async function* () {
      yield prefix;
      yield* streamBlob(shelf, blob ?? '');
    };
  }

  async #readGroup(shard: number, group: Reading[]): Promise<void> {
    const { dkim, parts } = this.#deps.outbox;
    const hashes = group.map(({ entry }) => entry.blob ?? '');
    const [keys, contents] = await Promise.all([
      dkim.signingKeys([...new Set(group.map(({ entry }) => entry.details.domain))]),
      parts.mailstore.shards.on(shard, (shelf) => readBlobs(shelf, hashes)),
    ]);
    for (const [index, reading] of group.entries()) {
      reading.bytes = contents[index];
      reading.key = keys.get(reading.entry.details.domain);
    }
  }
}

/** A failure on our side never bounces mail at once, and an outage does not count as an attempt. */
export function storeSetback(error: unknown): Setback {
  if (error instanceof Setback) return error;
  const waitUntil = isOutage(error) ? Date.now() + STORE_RETRY_MS : undefined;
  return new Setback({ status: '4.3.0', reply: `The sending server failed: ${describeError(error)}`, waitUntil });
}

/** It names neither the client's address nor a recipient, since every recipient reads it. */
function received(hostname: string, { queueId, acceptedAt, details: { protocol } }: OutboxEntry): string {
  const by = `by ${hostname} (Postern)${protocol ? ` with ${protocol}` : ''}`;
  return `Received: ${by} id ${queueId};\r\n\t${formatDate(acceptedAt)}\r\n`;
}
