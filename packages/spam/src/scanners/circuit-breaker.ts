import { StoreUnavailable } from '@postern/platform';

const FAILURES_TO_OPEN = 3;
const REST_MS = 5000;

/** After a few failures in a row, fails at once, and lets only one call through now and then to see if that has ended. */
export class CircuitBreaker {
  readonly #name: string;
  #failures = 0;
  #lastError: unknown;
  #restsUntil = 0;

  constructor(name: string) {
    this.#name = name;
  }

  /** Every failure is a `StoreUnavailable`. */
  async call<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#failures >= FAILURES_TO_OPEN) {
      if (Date.now() < this.#restsUntil) throw new StoreUnavailable(this.#name, this.#lastError);
      this.#restsUntil = Date.now() + REST_MS;
    }
    try {
      const result = await work();
      this.#failures = 0;
      return result;
    } catch (error) {
      this.#failures++;
      this.#lastError = error;
      this.#restsUntil = Date.now() + REST_MS;
      throw new StoreUnavailable(this.#name, error);
    }
  }
}
