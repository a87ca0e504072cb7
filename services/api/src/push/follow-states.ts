/** The changes of state that one user may see, as they happen (RFC 8620 §7.1), whichever transport pushes them. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Identified } from '@postern/directory';
import { type AccountState, formatState, parseState, stateOf } from '@postern/mailstore';
import { isOutage } from '@postern/platform';
import { listAccess } from '../access.ts';
import type { Api } from '../api.ts';

/** The first change goes out at once. Those that follow within this time go out together. */
const COALESCE_MS = 50;
const RETRY_MS = 1000;
/** Bounds the harm of a lost wake-up. */
const RECHECK_MS = 30_000;

export interface StateUpdate {
  /** A StateChange object; null if nothing of interest has changed. */
  change: object | null;
  /** Given as `since`, it resumes from here. */
  cursor: string;
}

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
  const { signal } = following;
  const types = api.registry.types.filter((type) => following.types?.includes(type) ?? true);
  const seen = new Map(new URLSearchParams(following.since));
  const watches = new Map<number, () => void>();
  let woken = Promise.withResolvers<void>();
  const wake = () => woken.resolve();

  async function look(): Promise<StateUpdate | null> {
    const login = await api.directory.logins.resume(user.account.id, user.credential);
    if (login.kind !== 'ok') return null;
    const changed: Record<string, object> = {};
    const cursors = new Map<string, string>();
    for (const { accountId, account } of await listAccess(api, login)) {
      if (!watches.has(account.id)) watches.set(account.id, await api.mailstore.watch(account, wake));
      const state = await api.mailstore.reader(account).state();
      const moved = movedSince(state, seen.get(accountId), types);
      if (moved.length > 0) changed[accountId] = Object.fromEntries(moved.map((type) => [type, stateOf(state, type)]));
      cursors.set(accountId, formatState(state.epoch, state.historyId));
    }
    for (const [accountId, cursor] of cursors) seen.set(accountId, cursor);
    const change = Object.keys(changed).length > 0 ? { '@type': 'StateChange', changed } : null;
    return { change, cursor: new URLSearchParams([...cursors]).toString() };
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

/** With a cursor that cannot be placed, any type may have moved. */
function movedSince(state: AccountState, cursor: string | undefined, types: string[]): string[] {
  if (cursor === undefined) return [];
  const since = parseState(state, cursor)?.historyId ?? -1;
  return types.filter((type) => (state.states[type] ?? 0) > since);
}
