/** Throughput and delay over the last day, worked out from the trace, and so the same for every node. */
import type { TraceEvent } from './events.ts';
import type { Trace } from './trace.ts';

const MINUTE_MS = 60_000;
const KEPT_MINUTES = 24 * 60;
/** Rows are written a little after their events, and commit out of order, so the newest minutes are counted again. */
const UNSETTLED_MINUTES = 2;
/** Delays are counted in classes, each this much longer than the one before. */
const CLASS_RATIO = 1.1;

const COUNTED = ['accepted', 'delivered', 'sent', 'refused', 'deferred', 'bounced'] as const;
type Counts = Record<(typeof COUNTED)[number], number>;

export interface Interval extends Counts {
  start: number;
  /** From acceptance to delivery here or to the next server; null if nothing arrived. */
  medianDelayMs: number | null;
  p95DelayMs: number | null;
}

interface Minute {
  kinds: Map<string, number>;
  delayClasses: Map<number, number>;
}

export class Activity {
  readonly #trace: Trace;
  #minutes = new Map<number, Minute>();
  /** The minutes from `first` and before `last` are final. */
  #settled = { first: 0, last: 0 };
  #reading: Promise<unknown> = Promise.resolve();

  constructor(trace: Trace) {
    this.#trace = trace;
  }

  /** `count` intervals of `minutes` each, oldest first, of which the last is still running. */
  async intervals(minutes: number, count: number): Promise<Interval[]> {
    const now = Math.floor(Date.now() / MINUTE_MS);
    const first = (Math.floor(now / minutes) - count + 1) * minutes;
    const read = () => this.#read(first, now);
    await (this.#reading = this.#reading.then(read, read));
    return Array.from({ length: count }, (_, index) => this.#sum(first + index * minutes, minutes));
  }

  async #read(first: number, now: number): Promise<void> {
    const isKnown = this.#settled.first <= first && first <= this.#settled.last;
    const from = isKnown ? this.#settled.last : first;
    const minutes = new Map([...this.#minutes].filter(([minute]) => minute < from && minute >= now - KEPT_MINUTES));
    for await (const events of this.#trace.since(from * MINUTE_MS)) {
      for (const event of events) if (event.at >= from * MINUTE_MS) count(minutes, event);
    }
    this.#minutes = minutes;
    this.#settled = { first: isKnown ? this.#settled.first : first, last: now - UNSETTLED_MINUTES };
  }

  #sum(first: number, length: number): Interval {
    const counts: Counts = { accepted: 0, delivered: 0, sent: 0, refused: 0, deferred: 0, bounced: 0 };
    const delays = new Map<number, number>();
    for (let at = first; at < first + length; at++) {
      const minute = this.#minutes.get(at);
      for (const kind of COUNTED) counts[kind] += minute?.kinds.get(kind) ?? 0;
      for (const [delayClass, amount] of minute?.delayClasses ?? []) add(delays, delayClass, amount);
    }
    return {
      start: first * MINUTE_MS,
      ...counts,
      medianDelayMs: quantile(delays, 0.5),
      p95DelayMs: quantile(delays, 0.95),
    };
  }
}

function count(minutes: Map<number, Minute>, { at, kind, queueId }: TraceEvent): void {
  const key = Math.floor(at / MINUTE_MS);
  const minute = minutes.getOrInsertComputed(key, () => ({ kinds: new Map(), delayClasses: new Map() }));
  add(minute.kinds, kind, 1);
  if (!queueId || (kind !== 'delivered' && kind !== 'sent')) return;
  const acceptedAt = parseInt(queueId.slice(0, 9), 36); // A queue id opens with its time.
  add(minute.delayClasses, Math.round(Math.log(Math.max(1, at - acceptedAt)) / Math.log(CLASS_RATIO)), 1);
}

function quantile(delays: Map<number, number>, share: number): number | null {
  let rank = share * delays.values().reduce((sum, amount) => sum + amount, 0);
  for (const [delayClass, amount] of [...delays].sort(([a], [b]) => a - b)) {
    rank -= amount;
    if (rank <= 0) return Math.round(CLASS_RATIO ** delayClass);
  }
  return null;
}

function add<Key>(counts: Map<Key, number>, key: Key, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
