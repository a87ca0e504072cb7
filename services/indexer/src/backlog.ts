/**
 * Indexing in the background. It gives way to delivery: a query catches up for itself, and the longer an account waits,
 * the larger and cheaper its batch. So work starts when changes pause, or when they have gone on for too long. Opening
 * and closing an index costs as much as adding ten messages, so while changes go on, only so many accounts get a turn.
 */
import type { Directory } from '@postern/directory';
import type { Log } from '@postern/platform';
import type { Indexers } from '@postern/search';
import type { CatchUp } from './catch-up.ts';

interface Deps {
  log: Log;
  directory: Directory;
  indexers: Indexers;
}

/** Longer than the gap between two commits of a busy delivery worker. */
const PAUSE_MS = 300;
const LOOK_MS = 50;
const MAX_WAIT_MS = 10_000;
/** In each `MAX_WAIT_MS` without a pause. */
const BUSY_TURNS = 200;
const RETRY_MS = 30_000;
/** Accounts are caught up side by side, because their messages share stored objects. */
const LANES = 32;

export class Backlog {
  readonly #deps: Deps;
  readonly #catchUp: CatchUp;
  /** When each account began to wait, oldest first. */
  readonly #waiting = new Map<number, number>();
  readonly #active = new Set<number>();
  #changedAt = 0;
  #ration = { since: 0, turns: 0 };
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(deps: Deps, catchUp: CatchUp) {
    this.#deps = deps;
    this.#catchUp = catchUp;
  }

  get size(): number {
    return this.#waiting.size + this.#active.size;
  }

  add(accountIds: number[]): void {
    this.#changedAt = performance.now();
    for (const id of accountIds) if (!this.#waiting.has(id)) this.#waiting.set(id, this.#changedAt);
    this.#lookSoon();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  #lookSoon(): void {
    if (this.#isClosed || this.#waiting.size === 0) return;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#startDue();
    }, LOOK_MS);
  }

  #startDue(): void {
    const now = performance.now();
    const hasPaused = now - this.#changedAt >= PAUSE_MS;
    for (const [id, since] of this.#waiting) {
      if (this.#isClosed || this.#active.size === LANES) break;
      if (this.#active.has(id)) continue;
      if (!hasPaused && (now - since < MAX_WAIT_MS || !this.#takeBusyTurn(now))) break;
      this.#waiting.delete(id);
      this.#active.add(id);
      void this.#index(id);
    }
    this.#lookSoon();
  }

  #takeBusyTurn(now: number): boolean {
    if (now - this.#ration.since >= MAX_WAIT_MS) this.#ration = { since: now, turns: BUSY_TURNS };
    return this.#ration.turns-- > 0;
  }

  async #index(id: number): Promise<void> {
    const { log, directory, indexers } = this.#deps;
    try {
      const account = await directory.accounts.byId(id);
      if (!account) await this.#catchUp.forget(id);
      else if (indexers.isHeldHere(id)) await this.#catchUp.inBackground(account, () => this.#waiting.has(id));
    } catch (err) {
      if (!this.#isClosed) log.warn({ err, accountId: id }, 'indexing failed, and will be tried again');
      setTimeout(() => this.add([id]), RETRY_MS).unref();
    }
    this.#active.delete(id);
    this.#startDue();
  }
}
