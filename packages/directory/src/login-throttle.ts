import { RateLimiterMemory } from 'rate-limiter-flexible';

const WINDOW_SECONDS = 300;
const FAILURES_PER_LOGIN = 10;
const FAILURES_PER_CLIENT = 100;

/**
 * Counts failed logins by client and name, and by client alone. Never by name alone: that would let a stranger lock
 * a user out.
 */
export class LoginThrottle {
  readonly #byLogin = new RateLimiterMemory({ points: FAILURES_PER_LOGIN, duration: WINDOW_SECONDS });
  readonly #byClient = new RateLimiterMemory({ points: FAILURES_PER_CLIENT, duration: WINDOW_SECONDS });

  /** Seconds until this client may try this name again, or 0 if it may now. */
  async wait(client: string, name: string): Promise<number> {
    const counts = await Promise.all([this.#byLogin.get(`${client} ${name}`), this.#byClient.get(client)]);
    const waits = counts.map((count) => (count && count.remainingPoints === 0 ? count.msBeforeNext : 0));
    return Math.ceil(Math.max(0, ...waits) / 1000);
  }

  async fail(client: string, name: string): Promise<void> {
    await Promise.all([this.#byLogin.penalty(`${client} ${name}`), this.#byClient.penalty(client)]);
  }
}
