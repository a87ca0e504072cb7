/** The changes of state that one user may see, as they happen (RFC 8620 §7.1), whichever transport pushes them. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Identified } from '@postern/directory';
import { isOutage } from '@postern/platform';
import { listAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { compareStates, type StateUpdate } from './compare-states.ts';

/** The first change goes out at once. Those that follow within this time go out together. */
const COALESCE_MS = 50;
const RETRY_MS = 1000;
/** Bounds the harm of a lost wake-up. */
const RECHECK_MS = 30_000;

interface Following {
  /** Null for all. */
  types: string[] | null;
  since: string | undefined;
  signal: AbortSignal;
}

/**
 * The first update comes at once, with what was missed since `since`; from then on no change is missed. It ends when
 * the signal is aborted or the login no longer stands, and waits out a store's outage.
 */
export async function* followStates(api: Api, user: Identified, following: Following): AsyncGenerator<StateUpdate> {
  const { types, signal } = following;
  let { since } = following;
  const watches = new Map<number, () => void>();
  let woken = Promise.withResolvers<void>();
  const wake = () => woken.resolve();

  async function look(): Promise<StateUpdate | null> {
    const login = await api.directory.logins.resume(user.account.id, user.credential);
    if (login.kind !== 'ok') return null;
    const accounts = await listAccess(api, login);
    for (const { account } of accounts) {
      if (!watches.has(account.id)) watches.set(account.id, await api.mailstore.watch(account, wake));
    }
    const update = await compareStates(api, accounts, types, since);
    since = update.cursor;
    return update;
  }

  const stopListening = api.directory.onChange(wake);
  const recheck = setInterval(wake, RECHECK_MS);
  signal.addEventListener('abort', wake);
  try {
    for (let isFirst = true; !signal.aborted; isFirst = false) {
      woken = Promise.withResolvers();
      try {
        const update = await look();
        if (!update) return;
        if (isFirst || update.change) yield update;
        if (update.change) await sleep(COALESCE_MS);
        await woken.promise;
      } catch (error) {
        if (isFirst || !isOutage(error)) throw error;
        await sleep(RETRY_MS);
      }
    }
  } finally {
    stopListening();
    clearInterval(recheck);
    signal.removeEventListener('abort', wake);
    for (const stopWatching of watches.values()) stopWatching();
  }
}
