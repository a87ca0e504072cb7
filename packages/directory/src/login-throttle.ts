import { type Database, shortHash, theRow } from '@postern/platform';

const WINDOW_SECONDS = 300;
const FAILURES_PER_LOGIN = 10;
const FAILURES_PER_CLIENT = 100;
/** More than the two that a failure adds. */
const EXPIRED_PER_FAILURE = 10;

/**
 * Counts failed logins on all nodes together: by client and name, and by client alone. Never by name alone: that would
 * let a stranger lock a user out.
 */
export class LoginThrottle {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Seconds until this client may try this name again, or 0 if it may now. */
  async wait(client: string, name: string): Promise<number> {
    const [byLogin, byClient] = keysOf(client, name);
    const rows = await this.#database<{ seconds: number }[]>`
      select greatest(ceil(extract(epoch from max(until) - now())), 0)::int as seconds from login_failures
      where (key = ${byLogin} and count >= ${FAILURES_PER_LOGIN}) or (key = ${byClient} and count >= ${FAILURES_PER_CLIENT})`;
    return theRow(rows).seconds;
  }

  async fail(client: string, name: string): Promise<void> {
    await this.#database`
      insert into login_failures as known (key, count, until)
      select unnest(${keysOf(client, name)}::bigint[]), 1, now() + make_interval(secs => ${WINDOW_SECONDS})
      on conflict (key) do update set
        count = case when known.until > now() then known.count + 1 else 1 end,
        until = case when known.until > now() then known.until else excluded.until end`;
    await this.#database`
      delete from login_failures where key = any(array(
        select key from login_failures where until < now() order by until limit ${EXPIRED_PER_FAILURE} for update skip locked))`;
  }
}

function keysOf(client: string, name: string): [byLogin: number, byClient: number] {
  return [shortHash(`${client}\n${name}`), shortHash(client)];
}
