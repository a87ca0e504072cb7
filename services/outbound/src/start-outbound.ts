/** Watches the outbox. Until there is mail to send, that is one notification channel and a slow sweep. */
import { setTimeout as sleep } from 'node:timers/promises';
import {
  countWaiting,
  forgetFinished,
  listDue,
  listenForWork,
  oldestDueSeconds,
  startTraceRelay,
} from '@postern/outbox';
import { repeatOnce, type Running } from '@postern/platform';
import type { Dispatcher } from './dispatcher.ts';
import type { OutboundDeps } from './outbound.ts';

const SWEEP_MS = 10_000;
/** Mail that is due and still waiting is with another worker, or behind a slow host. */
const BACKLOG_SWEEP_MS = 1000;
/** With very many destinations a sweep takes a while. It then rests this many times as long. */
const SWEEP_REST_FACTOR = 20;

export async function startOutbound(deps: OutboundDeps): Promise<Running> {
  const { log, metrics, outbox } = deps;
  const { parts } = outbox;
  const { shards } = parts.mailstore;
  metrics.gauge(
    'outbox_recipients',
    'Recipients of outgoing mail that wait',
    async () => (await countWaiting(parts)).waiting,
  );
  metrics.gauge(
    'outbox_held_recipients',
    'Those that wait for the operator',
    async () => (await countWaiting(parts)).held,
  );
  metrics.gauge('outbox_oldest_due_seconds', 'Age of the oldest due outgoing message', () => oldestDueSeconds(parts));
  const attempts = metrics.counter('outbound_attempts_total', 'Recipients tried, by their new state', ['state']);
  const delay = metrics.timer('outbound_delay_seconds', 'From the time to send until the next hop took the message');

  const stopping = new AbortController();
  let loading: Promise<Dispatcher> | undefined;
  /** By shard: each is swept by itself, so that a slow one delays no other. */
  const nudges = new Map<number, AbortController>();

  async function dispatch(shard: number, destinations: string[], isFresh: boolean): Promise<void> {
    if (destinations.length === 0 || stopping.signal.aborted) return;
    loading ??= import('./dispatcher.ts').then(({ Dispatcher }) => new Dispatcher(deps, { attempts, delay }));
    (await loading).wake(shard, destinations, { isFresh });
  }

  /** Resolves with how long nothing more will fall due. */
  async function sweep(shard: number): Promise<number> {
    if (shards.down().includes(shard)) return SWEEP_MS;
    const waiting = (await shards.on(shard, ({ database }) => listDue(database))).toSorted((a, b) => a.dueAt - b.dueAt);
    const now = Date.now();
    const due = waiting.filter(({ dueAt }) => dueAt <= now).map(({ destination }) => destination);
    const next = waiting[due.length]?.dueAt ?? Infinity;
    await dispatch(shard, due, false);
    return Math.min(next - now, due.length > 0 ? BACKLOG_SWEEP_MS : SWEEP_MS);
  }

  async function keepSweeping(shard: number): Promise<void> {
    while (!stopping.signal.aborted) {
      const nudge = new AbortController();
      nudges.set(shard, nudge);
      const started = performance.now();
      const wait = await sweep(shard).catch((err: unknown) => {
        log.warn({ err, shard }, 'outbox sweep failed');
        return BACKLOG_SWEEP_MS;
      });
      const rest = Math.min((performance.now() - started) * SWEEP_REST_FACTOR, SWEEP_MS);
      await sleep(rest, undefined, stopping).catch(() => {});
      await sleep(Math.max(wait - rest, 0), undefined, nudge).catch(() => {});
    }
  }

  function onWake(shard: number, destinations: string[] | null): void {
    if (stopping.signal.aborted) return;
    if (destinations) return void dispatch(shard, destinations, true);
    void Promise.resolve(loading)
      .then((dispatcher) => dispatcher?.refresh())
      .finally(() => nudges.get(shard)?.abort());
  }

  await listenForWork(shards, onWake);
  const relay = shards.areSeveral ? await startTraceRelay(parts, log) : undefined;
  const sweeping = Promise.all(Array.from({ length: shards.count }, (_, shard) => keepSweeping(shard)));
  const cleaning = repeatOnce({ ...parts, log }, 'outbox clean-up', 3_600_000, (signal) =>
    forgetFinished(parts, signal),
  );
  return {
    async close() {
      stopping.abort();
      for (const nudge of nudges.values()) nudge.abort();
      await Promise.all([
        sweeping,
        cleaning.close(),
        relay?.close(),
        loading?.then((dispatcher) => dispatcher.close()),
      ]);
    },
  };
}
