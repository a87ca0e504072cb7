/**
 * The changes of state that a user may see, as they happen (RFC 8620 §7.1), whichever transport pushes them. All the
 * connections of one login share a watch, so a change is read once, and a connection costs little more than its cursor.
 */
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Identified } from '@postern/directory';
import { errorCode, isOutage } from '@postern/platform';
import { type Access, listAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { compareStates, readStates, type States, type StateUpdate } from './compare-states.ts';

/** The first change goes out at once. Those that follow within this time go out together. */
const COALESCE_MS = 50;
const RETRY_MS = 1000;
/** Bounds the harm of a lost wake-up. */
const RECHECK_MS = 30_000;

export type Ending = 'loggedOut' | 'draining' | 'failed';

export interface Follower {
  /** Null for all. */
  types: string[] | null;
  since: string | undefined;
  /** If it returns a promise, further news waits for that, and then comes as one update. */
  tell(update: StateUpdate): Promise<unknown> | undefined;
  /** Nothing is told after this. */
  end(why: Ending): void;
}

interface Place {
  follower: Follower;
  cursor: string | undefined;
  /** Null once the follower has had its first update. */
  joining: PromiseWithResolvers<void> | null;
  isBusy: boolean;
  hasMissedNews: boolean;
}

/**
 * Resolves, with the function that stops following, once the follower has been ended or told what it missed; from then
 * on it misses no change. A store's outage is thrown before that, and waited out after.
 */
export async function followStates(api: Api, user: Identified, follower: Follower): Promise<() => void> {
  const watch = api.loginWatches.get(keyOf(user)) ?? new LoginWatch(api, user);
  const joining = Promise.withResolvers<void>();
  const leave = watch.join({ follower, cursor: follower.since, joining, isBusy: false, hasMissedNews: false });
  await joining.promise;
  return leave;
}

function keyOf({ account, credential }: Identified): string {
  return `${account.id} ${credential}`;
}

/** Stands in `api.loginWatches` for as long as it has followers. */
export class LoginWatch {
  readonly #api: Api;
  readonly #user: Identified;
  readonly #places = new Set<Place>();
  /** For each account that is watched, what stops that. */
  readonly #watched = new Map<number, () => void>();
  readonly #stopListening: () => void;
  readonly #recheck: NodeJS.Timeout;
  #isStale = false;
  #isCatchingUp = false;

  constructor(api: Api, user: Identified) {
    this.#api = api;
    this.#user = user;
    this.#stopListening = api.directory.onChange(this.#wake);
    this.#recheck = setInterval(this.#wake, RECHECK_MS);
    api.loginWatches.set(keyOf(user), this);
  }

  join(place: Place): () => void {
    this.#places.add(place);
    this.#wake();
    return () => this.#leave(place);
  }

  end(why: Ending): void {
    for (const place of this.#places) {
      this.#leave(place);
      place.follower.end(why);
      place.joining?.resolve();
    }
  }

  #leave(place: Place): void {
    if (this.#places.delete(place) && this.#places.size === 0) this.#wake();
  }

  readonly #wake = (): void => {
    this.#isStale = true;
    if (!this.#isCatchingUp) void this.#catchUp();
  };

  /** Only one runs at a time, so no follower hears an older state after a newer one. */
  async #catchUp(): Promise<void> {
    this.#isCatchingUp = true;
    await nextTurn();
    while (this.#isStale && this.#places.size > 0) {
      this.#isStale = false;
      await this.#tellNews().catch((error: unknown) => this.#recover(error));
    }
    // A closed watch stays marked as catching up, so that nothing wakes it again.
    if (this.#places.size === 0) this.#close();
    else this.#isCatchingUp = false;
  }

  async #tellNews(): Promise<void> {
    const api = this.#api;
    if (api.draining.aborted) return this.end('draining');
    // One that joins during the read may know a later state than it gives, and waits for the next.
    const places = [...this.#places];
    const login = await api.directory.logins.resume(this.#user.account.id, this.#user.credential);
    if (login.kind !== 'ok') return this.end('loggedOut');
    const accounts = await listAccess(api, login);
    await this.#watch(accounts);
    const states = await readStates(api, accounts);

    let hasToldChange = false;
    for (const place of places) if (this.#places.has(place) && this.#tell(place, states)) hasToldChange = true;
    if (hasToldChange) await sleep(COALESCE_MS);
  }

  async #watch(accounts: Access[]): Promise<void> {
    for (const { account } of accounts) {
      if (this.#watched.has(account.id)) continue;
      this.#watched.set(account.id, await this.#api.mailstore.watch(account, this.#wake));
    }
  }

  /** True if there was a change to tell. */
  #tell(place: Place, states: States): boolean {
    place.hasMissedNews = place.isBusy;
    if (place.isBusy) return false;
    const { follower, joining } = place;
    const update = compareStates(this.#api, states, follower.types, place.cursor);
    place.cursor = update.cursor;
    if (!update.change && !joining) return false;

    const taking = follower.tell(update);
    if (taking) this.#holdNews(place, taking);
    place.joining = null;
    joining?.resolve();
    return update.change !== null;
  }

  #holdNews(place: Place, until: Promise<unknown>): void {
    const goOn = () => {
      place.isBusy = false;
      if (place.hasMissedNews) this.#wake();
    };
    place.isBusy = true;
    until.then(goOn, goOn);
  }

  async #recover(err: unknown): Promise<void> {
    for (const place of this.#places) {
      if (!place.joining) continue;
      this.#places.delete(place);
      place.joining.reject(err);
    }
    if (this.#places.size === 0) return;
    if (isOutage(err)) {
      this.#isStale = true;
      return sleep(RETRY_MS);
    }
    if (errorCode(err) !== 'noSuchAccount') this.#api.log.error({ err }, 'push failed');
    this.end('failed');
  }

  #close(): void {
    this.#api.loginWatches.delete(keyOf(this.#user));
    this.#stopListening();
    clearInterval(this.#recheck);
    for (const stopWatching of this.#watched.values()) stopWatching();
  }
}
