/** This node's share of the pushes to subscriptions. Until one exists, it costs one query in half a minute. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Running } from '@postern/platform';
import { type Claim, DuePushes } from '@postern/push';
import type { Api } from '../api.ts';
import { pushOnce } from './push-once.ts';

const MAX_IN_FLIGHT = 200;
/** A flood of mail costs at most one round in this time. */
const ROUND_MS = 100;
const RETRY_MS = 2000;
const IDLE_MS = 30_000;

export function startPushSender(api: Api): Running {
  const { mailstore, draining, log } = api;
  const inFlight = new Set<Promise<void>>();
  /** The accounts that have changed since the last round; null if any may have. */
  let changed: Set<number> | null = new Set();
  let stopWatching: (() => void) | undefined;
  let woken = Promise.withResolvers<void>();
  const wake = () => woken.resolve();

  function noteChanges(accountIds: number[] | null): void {
    if (accountIds === null) changed = null;
    for (const id of accountIds ?? []) changed?.add(id);
    wake();
  }

  /** Resolves with the time until the next round. */
  async function round(): Promise<number> {
    const accountIds = changed && [...changed];
    changed = new Set();
    try {
      if (accountIds?.length !== 0)
        await mailstore.shards.onEach(({ database }) => new DuePushes(database).markStale(accountIds));
    } catch (error) {
      noteChanges(accountIds);
      throw error;
    }

    let waitMs = IDLE_MS;
    await mailstore.shards.onEach(async ({ database }) => {
      const pushes = new DuePushes(database);
      const dueAt = await pushes.nextDueAt();
      if (dueAt === null) return;
      if (!stopWatching) {
        stopWatching = await mailstore.watchAll(noteChanges);
        noteChanges(null);
      }
      waitMs = Math.min(waitMs, dueAt - Date.now());
      if (dueAt > Date.now()) return;
      for (const claim of await pushes.claim(Math.max(MAX_IN_FLIGHT - inFlight.size, 0))) start(pushes, claim);
    });
    return waitMs;
  }

  function start(pushes: DuePushes, claim: Claim): void {
    const sending = pushOnce(api, pushes, claim)
      .catch((err: unknown) => log.warn({ err }, 'a push could not be made'))
      .finally(() => {
        inFlight.delete(sending);
        wake();
      });
    inFlight.add(sending);
  }

  async function run(): Promise<void> {
    while (!draining.aborted) {
      woken = Promise.withResolvers();
      const waitMs = await round().catch((err: unknown) => log.warn({ err }, 'looking for pushes failed'));
      const timer = setTimeout(wake, Math.max(0, waitMs ?? 0));
      const pause = sleep(waitMs === undefined ? RETRY_MS : ROUND_MS, undefined, { signal: draining });
      await Promise.all([woken.promise, pause.catch(() => {})]);
      clearTimeout(timer);
    }
    stopWatching?.();
    await Promise.all(inFlight);
  }

  api.subscriptionChanges.addEventListener('change', wake);
  draining.addEventListener('abort', wake);
  const finished = run();
  return { close: () => finished };
}
