const MAX_AGE_MS = 60_000;
/** However often it is outdated, a value that is slow to load takes at most about one part in this many of the time. */
const REST_FACTOR = 20;
const QUICK_MS = 100;

/** A value that is loaded when it is next wanted after a change, or after a minute. Nothing runs while it is not wanted. */
export class Refreshed<Value> {
  readonly #load: () => Promise<Value>;
  #value: Promise<Value> | undefined;
  #expiresAt = 0;
  #restsUntil = 0;

  constructor(load: () => Promise<Value>) {
    this.#load = load;
  }

  outdate(): void {
    this.#expiresAt = 0;
  }

  get(): Promise<Value> {
    const now = Date.now();
    if (this.#value && (now < this.#expiresAt || now < this.#restsUntil)) return this.#value;
    this.#expiresAt = now + MAX_AGE_MS;
    this.#value = this.#load();
    this.#value.then(
      () => (this.#restsUntil = Date.now() + REST_FACTOR * (Date.now() - now - QUICK_MS)),
      () => this.outdate(),
    );
    return this.#value;
  }
}
