/** Counts what clients do: in Redis if there is one, so that all nodes share the limits, and otherwise in memory. */
import { type Log, type Place, redisArguments, type Settings } from '@postern/platform';
import type { RateLimiterAbstract } from 'rate-limiter-flexible';

/** For one address. docs/spam.md lists these. */
const RATE_LIMITS = {
  connections: { points: 300, duration: 60 },
  messages: { points: 600, duration: 60 },
  unknownRecipients: { points: 50, duration: 600 },
  /** For one account, or one address that an alias forwards to, from all senders together. */
  copies: { points: 120, duration: 60 },
};
/** A network may do as much as this many addresses. */
export const NETWORK_FACTOR = 5;

type Kind = keyof typeof RATE_LIMITS;

export class RateLimits {
  readonly #factor: number;
  readonly #limiterFor: (kind: Kind) => RateLimiterAbstract;
  readonly #limiters = new Map<Kind, RateLimiterAbstract>();
  readonly close: () => void;

  constructor(factor: number, limiterFor: (kind: Kind) => RateLimiterAbstract, close = () => {}) {
    this.#factor = factor;
    this.#limiterFor = limiterFor;
    this.close = close;
  }

  /** While Redis is down, each node counts by itself. */
  static async open(
    { redisUrl, rateLimitFactor }: Pick<Settings, 'redisUrl' | 'rateLimitFactor'>,
    log: Log,
  ): Promise<RateLimits> {
    const { RateLimiterMemory, RateLimiterRedis } = await import('rate-limiter-flexible');
    const inMemory = (kind: Kind) => new RateLimiterMemory(RATE_LIMITS[kind]);
    if (redisUrl === undefined) return new RateLimits(rateLimitFactor, inMemory);

    const { Redis } = await import('ioredis');
    const storeClient = new Redis(
      ...redisArguments(redisUrl, { lazyConnect: true, enableOfflineQueue: false, commandTimeout: 1000 }),
    );
    storeClient.on('error', (err) => log.debug({ err }, 'rate limits are not shared'));
    await storeClient.connect().catch(() => {});
    const shared = (kind: Kind) =>
      new RateLimiterRedis({
        ...RATE_LIMITS[kind],
        storeClient,
        keyPrefix: `postern:${kind}`,
        insuranceLimiter: inMemory(kind),
      });
    return new RateLimits(rateLimitFactor, shared, () => storeClient.disconnect());
  }

  /** Counts one more, and gives the address or network that is now past its limit. */
  async count(kind: Kind, { address, network }: Place): Promise<string | undefined> {
    const limit = RATE_LIMITS[kind].points * this.#factor;
    // What is refused to one address does not use up its neighbours' share.
    if ((await this.#of(kind).penalty(address)).consumedPoints > limit) return address;
    return (await this.#of(kind).penalty(network)).consumedPoints > limit * NETWORK_FACTOR ? network : undefined;
  }

  async forget(kind: Kind, name: string): Promise<void> {
    await this.#of(kind).delete(name);
  }

  async countCopy(recipient: string): Promise<void> {
    await this.#of('copies').penalty(recipient);
  }

  async isFlooded(recipient: string): Promise<boolean> {
    return ((await this.#of('copies').get(recipient))?.consumedPoints ?? 0) >= RATE_LIMITS.copies.points * this.#factor;
  }

  #of(kind: Kind): RateLimiterAbstract {
    const limiter = this.#limiters.get(kind) ?? this.#limiterFor(kind);
    this.#limiters.set(kind, limiter);
    return limiter;
  }
}
