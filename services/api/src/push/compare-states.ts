/** What has changed for a user since a cursor (RFC 8620 §7.1), whichever transport pushes it. */
import { type AccountState, formatState, parseState, stateOf } from '@postern/mailstore';
import type { Access } from '../access.ts';
import type { Api } from '../api.ts';

/** By the id that clients see. Null where the state cannot be read now. */
export type States = Map<string, AccountState | null>;

export interface StateUpdate {
  /** Null if nothing of interest has changed. */
  change: { '@type': 'StateChange'; changed: Record<string, object> } | null;
  /** Given as `since`, it resumes from here. */
  cursor: string;
}

export async function readStates({ mailstore }: Api, accounts: Access[]): Promise<States> {
  const states: States = new Map();
  for (const { accountId, account, isPersonal } of accounts) {
    // Another user's account on a shard that is down does not hold up the news of the user's own.
    const isSkipped = !isPersonal && mailstore.shards.down().includes(account.shard);
    states.set(accountId, isSkipped ? null : await mailstore.reader(account).state());
  }
  return states;
}

/** `wanted` is null for all types. An account that the cursor does not name has not changed. */
export function compareStates(
  { registry }: Api,
  states: States,
  wanted: string[] | null,
  since: string | undefined,
): StateUpdate {
  const types = registry.types.filter((type) => wanted?.includes(type) ?? true);
  const seen = new URLSearchParams(since);
  const changed: Record<string, object> = {};
  const cursors = new URLSearchParams();
  for (const [accountId, state] of states) {
    if (!state) {
      cursors.set(accountId, seen.get(accountId) ?? '');
      continue;
    }
    const moved = movedSince(state, seen.get(accountId), types);
    if (moved.length > 0) changed[accountId] = Object.fromEntries(moved.map((type) => [type, stateOf(state, type)]));
    cursors.set(accountId, formatState(state.epoch, state.historyId));
  }
  const change = Object.keys(changed).length > 0 ? { '@type': 'StateChange' as const, changed } : null;
  return { change, cursor: cursors.toString() };
}

/** With a cursor that cannot be placed, any type may have moved. */
function movedSince(state: AccountState, cursor: string | null, types: string[]): string[] {
  if (cursor === null) return [];
  const since = parseState(state, cursor)?.historyId ?? -1;
  return types.filter((type) => (state.states[type] ?? 0) > since);
}
