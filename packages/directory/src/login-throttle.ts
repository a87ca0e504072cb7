import { type Database, shortHash, theRow } from '@postern/platform';

const WINDOW_SECONDS = 300;
const FAILURES_PER_LOGIN = 10;
const FAILURES_PER_CLIENT = 100;
/** More than the three that a failure adds. */
const EXPIRED_PER_FAILURE = 10;

export interface Attempt {
  client: string;
  name: string;
  /** The same for each attempt that this client makes with this name and secret. It must not give the secret away. */
  guess: string;
}

/**
 * Counts failed logins on all nodes together: by client and name, and by client alone. Never by name alone: that would
 * let a stranger lock a user out. A guess that is repeated tells its maker nothing new, so it counts only against
 * itself, and a phone with an old password does not lock out its neighbours.
 */
export class LoginThrottle {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Seconds until this attempt may be made, or 0 if it may now. */
  async wait(attempt: Attempt): Promise<number> {
    const { byGuess, byLogin, byClient } = keysOf(attempt);
    const rows = await this.#database<{ seconds: number }[]>`
      select greatest(ceil(extract(epoch from max(until) - now())), 0)::int as seconds from login_failures
      where (key in (${byGuess}, ${byLogin}) and count >= ${FAILURES_PER_LOGIN})
        or (key = ${byClient} and count >= ${FAILURES_PER_CLIENT})`;
    return theRow(rows).seconds;
  }

  async fail(attempt: Attempt): Promise<void> {
    const { byGuess, byLogin, byClient } = keysOf(attempt);
    const isNew = theRow(await this.#count([byGuess])).count === 1;
    if (isNew) await this.#count([byLogin, byClient]);
    await this.#database`
      delete from login_failures where key = any(array(
        select key from login_failures where until < now() order by until limit ${EXPIRED_PER_FAILURE} for update skip locked))`;
  }

  async #count(keys: number[]): Promise<{ count: number }[]> {
    return await this.#database<{ count: number }[]>`
      insert into login_failures as known (key, count, until)
      select unnest(${keys}::bigint[]), 1, now() + make_interval(secs => ${WINDOW_SECONDS})
      on conflict (key) do update set
        count = case when known.until > now() then known.count + 1 else 1 end,
        until = case when known.until > now() then known.until else excluded.until end
      returning count`;
  }
}

function keysOf({ client, name, guess }: Attempt) {
  return { byGuess: shortHash(guess), byLogin: shortHash(`${client}\n${name}`), byClient: shortHash(client) };
}
