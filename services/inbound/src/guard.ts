/** Stands between strangers and the server, with the cheapest checks first. Whatever it turns away is told to try again. */
import { LOOPBACK, networkTest, type Place, placeOf, type Running } from '@postern/platform';
import { type Caller, Reply } from '@postern/smtp';
import { Bans, checkBlocklist, checkReverseDns, NETWORK_FACTOR, RateLimits, type Reason, reason } from '@postern/spam';
import { LRUCache } from 'lru-cache';
import type { InboundDeps } from './edge.ts';
import { bannedReply, Stranger } from './stranger.ts';

const OPEN_CONNECTIONS = 50;
/** How long a client that we have not met lately waits for the greeting, in which time a spam program starts to talk. */
const GREETING_PAUSE_MS = 250;
const TOO_MANY_CONNECTIONS = new Reply(421, '4.7.0', 'Too many connections from your network, try again later');

const isLoopback = networkTest(LOOPBACK);

export class Guard implements Running {
  readonly #deps: InboundDeps;
  readonly #limits: RateLimits;
  readonly #bans: Bans;
  readonly #isTrusted: (ip: string) => boolean;
  /** On this node, by address and by network. */
  readonly #open = new Map<string, number>();
  readonly #patient = new LRUCache<string, true>({ max: 10_000, ttl: 3_600_000 });

  constructor(deps: InboundDeps, limits: RateLimits, bans: Bans) {
    this.#deps = deps;
    this.#limits = limits;
    this.#bans = bans;
    this.#isTrusted = networkTest(deps.settings.trustedSenders);
  }

  static async start(deps: InboundDeps): Promise<Guard> {
    const bans = new Bans(deps.database);
    await bans.watch();
    return new Guard(deps, await RateLimits.open(deps.settings, deps.log), bans);
  }

  /** Refuses with a reply. Gives nothing for a client that is spared: the operator's own, or a developer's. */
  async admit(caller: Caller): Promise<Stranger | Reply | undefined> {
    const { settings, database, log } = this.#deps;
    const isOnThisMachine = !caller.isProxied && isLoopback(caller.ip);
    if ((isOnThisMachine && settings.isLocal) || this.#isTrusted(caller.ip)) return undefined;

    const place = placeOf(caller.ip);
    if (!this.#enter(caller, place)) return TOO_MANY_CONNECTIONS;
    // While the database is down, the client is told so at RCPT.
    const ban = await this.#bans.on(place).catch(() => undefined);
    if (ban) return bannedReply(ban);
    if (await this.#limits.count('connections', place)) return TOO_MANY_CONNECTIONS;

    // DNS is asked while the conversation goes on.
    const findings = this.#lookUp(caller.ip, isOnThisMachine, await this.#checkManners(caller));
    return new Stranger({ limits: this.#limits, bans: this.#bans, database, log }, place, findings);
  }

  async close(): Promise<void> {
    this.#limits.close();
  }

  /** Counts the connection for as long as it is open, and tells whether there is room for it. */
  #enter(caller: Caller, { address, network }: Place): boolean {
    const add = (name: string, change: number) => {
      const count = (this.#open.get(name) ?? 0) + change;
      if (count === 0) this.#open.delete(name);
      else this.#open.set(name, count);
      return count;
    };
    const [ofAddress, ofNetwork] = [add(address, 1), add(network, 1)];
    caller.onClose(() => [address, network].forEach((name) => add(name, -1)));
    const limit = OPEN_CONNECTIONS * this.#deps.settings.rateLimitFactor;
    return ofAddress <= limit && ofNetwork <= limit * NETWORK_FACTOR;
  }

  async #checkManners(caller: Caller): Promise<Reason[]> {
    if (this.#patient.has(caller.ip)) return [];
    if (await caller.talksWithin(GREETING_PAUSE_MS)) return [reason('earlyTalker')];
    this.#patient.set(caller.ip, true);
    return [];
  }

  async #lookUp(ip: string, isOnThisMachine: boolean, known: Reason[]): Promise<Reason[]> {
    const { dns, settings } = this.#deps;
    const found = await Promise.all([
      isOnThisMachine ? [] : checkReverseDns(dns, ip),
      ...settings.dnsBlocklists.map((zone) => checkBlocklist(dns, ip, zone)),
    ]);
    return [...known, ...found.flat()];
  }
}
