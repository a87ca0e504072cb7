/** Wakes readers when an account's history grows. A wake-up carries no news and may be spurious: the history is the truth. */
import type { Fragment, Sql } from '@postern/platform';
import type { Shards } from './shards.ts';

const CHANNEL = 'history';
/** A notification holds under 8,000 bytes. */
const IDS_PER_NOTIFICATION = 400;

/** Statements whose notifications go out if and when the transaction commits. */
export function announceChanges(sql: Sql, accountIds: number[]): Fragment[] {
  return Array.from({ length: Math.ceil(accountIds.length / IDS_PER_NOTIFICATION) }, (_, index) => {
    const ids = accountIds.slice(index * IDS_PER_NOTIFICATION, (index + 1) * IDS_PER_NOTIFICATION);
    return sql`select pg_notify(${CHANNEL}, ${ids.join(',')})`;
  });
}

/** Null means that notifications may have been missed, and any account may have changed. */
export type ChangeListener = (accountIds: number[] | null) => void;

export class Watchers {
  readonly #shards: Shards;
  readonly #byAccount = new Map<number, Set<() => void>>();
  readonly #ofAll = new Set<ChangeListener>();
  #listening: Promise<unknown> | undefined;

  constructor(shards: Shards) {
    this.#shards = shards;
  }

  /** Once this resolves no change is missed. It gives the function that ends the watch. */
  async watch(accountId: number, listener: () => void): Promise<() => void> {
    await this.#listen();
    const listeners = this.#byAccount.getOrInsert(accountId, new Set()).add(listener);
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#byAccount.delete(accountId);
    };
  }

  async watchAll(listener: ChangeListener): Promise<() => void> {
    await this.#listen();
    this.#ofAll.add(listener);
    return () => this.#ofAll.delete(listener);
  }

  async #listen(): Promise<void> {
    const onNotify = (payload: string) => this.#wake(payload.split(',').map(Number));
    this.#listening ??= this.#shards.listen(CHANNEL, onNotify, () => this.#wake(null));
    await this.#listening.catch((error: unknown) => {
      this.#listening = undefined;
      throw error;
    });
  }

  #wake(accountIds: number[] | null): void {
    for (const listener of this.#ofAll) listener(accountIds);
    for (const id of accountIds ?? this.#byAccount.keys()) {
      for (const listener of this.#byAccount.get(id) ?? []) listener();
    }
  }
}
