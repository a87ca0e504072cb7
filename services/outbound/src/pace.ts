/** How hard one host is pressed. It speeds up by one connection at a time, and slows down by half. */
import type { HostPace, Outcome } from '@postern/outbox';
import type { Route } from './router.ts';

export const FIRST_CONCURRENCY = 4;
const MAX_CONCURRENCY = 20;
const MINUTE_MS = 60_000;
/** Gmail's word for too much mail from us, which it asks to be followed by ten minutes' rest. */
const RATE_LIMITED = '4.7.28';
const RATE_LIMIT_PAUSE_MS = 10 * MINUTE_MS;
const MAX_PROBE_INTERVAL_MS = 10 * MINUTE_MS;

export class Pace {
  readonly state: HostPace;
  /** Counts slow-downs. Replies to attempts that began before the last one are not counted again. */
  epoch = 0;
  #isReachable = false;
  #successes = 0;

  constructor(state: HostPace) {
    this.state = state;
  }

  /** Until the host has answered, one connection is its probe. */
  get limit(): number {
    return this.#isReachable ? this.state.concurrency : 1;
  }

  get isReachable(): boolean {
    return this.#isReachable;
  }

  get isPaused(): boolean {
    return this.state.pausedUntil > Date.now();
  }

  /** What becomes of this route's mail while the host is left alone, if it is. */
  pause({ lane: host, hosts }: Route): Outcome | undefined {
    const { pauseStatus, pauseReply, pausedUntil, deadHosts } = this.state;
    if (!this.isPaused || (deadHosts && hosts.some(({ name }) => !deadHosts.includes(name)))) return undefined;
    // Mail for a host that is down backs off as if it had been tried, or a large queue would be rewritten at every probe.
    const waitUntil = pauseStatus === RATE_LIMITED ? pausedUntil : undefined;
    return { host, status: pauseStatus ?? '4.4.1', reply: pauseReply ?? '', waitUntil };
  }

  connected(): void {
    this.#isReachable = true;
    this.state.failures = 0;
  }

  /** Learns from a transaction that began in `epoch`. Returns the outcome that starts a pause, if one does. */
  heard(outcomes: Outcome[], epoch: number): Outcome | undefined {
    const replies = outcomes.filter(({ reply }) => /^\d{3}/.test(reply));
    const rateLimit = replies.find(({ status }) => status === RATE_LIMITED);
    if (rateLimit) {
      this.state.concurrency = 1;
      return this.#pauseFor(RATE_LIMIT_PAUSE_MS, rateLimit, null);
    }
    if (replies.some(({ status, reply }) => reply.startsWith('421') || status.startsWith('4.7.'))) this.slowDown(epoch);
    else if (replies.some(({ status }) => status.startsWith('2')) && ++this.#successes >= this.state.concurrency) {
      this.#successes = 0;
      this.state.concurrency = Math.min(this.state.concurrency + 1, MAX_CONCURRENCY);
    }
    return undefined;
  }

  slowDown(epoch: number): void {
    if (epoch !== this.epoch) return;
    this.epoch++;
    this.#successes = 0;
    this.state.concurrency = Math.max(Math.floor(this.state.concurrency / 2), 1);
  }

  /** None of the route's hosts could be reached. The next probe is in a minute, and later ones further apart. */
  down({ hosts }: Route, outcome: Outcome): Outcome | undefined {
    this.#isReachable = false;
    const known = this.isPaused ? this.state.deadHosts : [];
    if (known === null) return undefined; // All its mail is paused already, and for longer.
    const deadHosts = [...new Set([...known, ...hosts.map(({ name }) => name)])];
    if (this.isPaused) return this.#pauseFor(this.state.pausedUntil - Date.now(), outcome, deadHosts);
    return this.#pauseFor(Math.min(MINUTE_MS * 2 ** this.state.failures++, MAX_PROBE_INTERVAL_MS), outcome, deadHosts);
  }

  #pauseFor(ms: number, outcome: Outcome, deadHosts: string[] | null): Outcome {
    this.epoch++;
    this.#successes = 0;
    const { status: pauseStatus, reply: pauseReply } = outcome;
    Object.assign(this.state, { pausedUntil: Date.now() + ms, pauseStatus, pauseReply, deadHosts });
    return outcome;
  }
}
