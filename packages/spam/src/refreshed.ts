const MAX_AGE_MS = 60_000;
const REST_FACTOR = 20;

/** A value that is loaded when it is next wanted after a change, or after a minute. Nothing runs while it is not wanted. */
export class Refreshed<Value> {
  readonly #load: () => Promise<Value>;
  readonly #quickMs: number;
  #value: Promise<Value> | undefined;
  #expiresAt = 0;
  #restsUntil = 0;

  /** However often it is outdated, a value that takes longer than `quickMs` to load is kept for a while in proportion. */
  constructor(load: () => Promise<Value>, quickMs = 1000) {
    this.#quickMs = quickMs;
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
      () => (this.#restsUntil = Date.now() + REST_FACTOR * (Date.now() - now - this.#quickMs)),
      () => this.outdate(),
    );
    return this.#value;
  }
}
