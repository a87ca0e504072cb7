/** The hosts that this worker has leased. A lane that falls idle keeps its connections for a moment, and is then let go. */
import { LEASE_MS, leaseHost, newToken, renewHosts } from '@postern/outbox';
import { type Crew, Lane } from './lane.ts';
import { FIRST_CONCURRENCY } from './pace.ts';

const LINGER_MS = 2000;

export class Lanes {
  readonly #crew: Crew;
  readonly #owner = newToken();
  readonly #open = new Map<string, Lane>();
  readonly #opening = new Map<string, Promise<Lane | undefined>>();
  /** Leases that are being given up. A new one must wait, or the old one's end would overwrite it. */
  #releasing: Promise<unknown> = Promise.resolve();

  constructor(crew: Crew) {
    this.#crew = crew;
  }

  get size(): number {
    return this.#open.size + this.#opening.size;
  }

  /** Undefined if another worker has the host. */
  async open(host: string): Promise<Lane | undefined> {
    const known = this.#open.get(host) ?? this.#opening.get(host);
    if (known) return known;
    const opening = this.#lease(host).finally(() => this.#opening.delete(host));
    this.#opening.set(host, opening);
    return opening;
  }

  /** Renews the leases of busy lanes, gives up the others, and learns of pauses that the operator has ended. */
  async renew(): Promise<void> {
    const isStale = (lane: Lane) => lane.isIdle && performance.now() - lane.lastUsedAt > LINGER_MS;
    const releasing = this.#release([...this.#open.values()].filter(isStale));
    const lanes = [...this.#open.values()];
    const settled = lanes.map(({ unsavedPauses, pace }) => (unsavedPauses === 0 ? pace.epoch : undefined));
    const pauses = await this.#save(lanes, Date.now() + LEASE_MS);
    for (const [index, lane] of lanes.entries()) {
      const pausedUntil = pauses.get(lane.host);
      if (pausedUntil === undefined) this.#close(lane);
      else if (settled[index] === lane.pace.epoch) lane.pace.state.pausedUntil = pausedUntil;
    }
    await releasing;
  }

  /** No more mail is started. */
  drain(): void {
    for (const lane of this.#open.values()) lane.close();
  }

  releaseAll(): Promise<unknown> {
    return this.#release([...this.#open.values()]);
  }

  async #lease(host: string): Promise<Lane | undefined> {
    await this.#releasing;
    const pace = await leaseHost(this.#crew.deps.outbox.parts.database, host, this.#owner, FIRST_CONCURRENCY);
    const lane = pace && new Lane(this.#crew, host, pace);
    if (lane) this.#open.set(host, lane);
    return lane;
  }

  #release(lanes: Lane[]): Promise<unknown> {
    for (const lane of lanes) this.#close(lane);
    // A lease that cannot be given up runs out by itself.
    const saving = this.#save(lanes, Date.now() - 1);
    this.#releasing = Promise.allSettled([this.#releasing, saving]).then(() => {});
    return this.#releasing;
  }

  #close(lane: Lane): void {
    lane.close();
    if (this.#open.get(lane.host) === lane) this.#open.delete(lane.host);
  }

  async #save(lanes: Lane[], until: number): Promise<Map<string, number>> {
    if (lanes.length === 0) return new Map();
    const hosts = lanes.map(({ host, pace }) => ({ host, ...pace.state }));
    return renewHosts(this.#crew.deps.outbox.parts.database, this.#owner, hosts, until);
  }
}
