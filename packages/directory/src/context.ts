import { type Database, type Settings, type Sql, transact } from '@postern/platform';
import { LRUCache } from 'lru-cache';

const CHANNEL = 'directory';

/** Bounds how stale an answer can be while the notifications of changes are not getting through. */
const CACHE_MS = 30_000;

/** What the parts of the directory share: the database, and caches that every node empties on any change. */
export class DirectoryContext {
  readonly database: Database;
  readonly settings: Settings;
  readonly #listeners = new Set<() => void>();

  constructor(database: Database, settings: Settings) {
    this.database = database;
    this.settings = settings;
  }

  async watch(): Promise<void> {
    const changed = () => this.#changed();
    await this.database.listen(CHANNEL, changed, changed);
  }

  /** Calls `listener` after any node changes the directory. Returns the function that ends this. */
  onChange(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Every write goes through here. */
  async change<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    const result = await transact(this.database, async (sql) => {
      // Writes are rare. One at a time, they cannot give one address to both a user and an alias.
      await sql`select pg_advisory_xact_lock(hashtext(${CHANNEL})), pg_notify(${CHANNEL}, '')`;
      return work(sql);
    });
    this.#changed();
    return result;
  }

  /** A cache of look-ups. Concurrent ones are joined. Failures and answers that `isKept` refuses are not remembered. */
  cache<T>(isKept: (answer: T) => boolean): (key: string, lookUp: () => Promise<T>) => Promise<T> {
    const answers = new LRUCache<string, Promise<T>>({ max: 50_000, ttl: CACHE_MS });
    this.onChange(() => answers.size > 0 && answers.clear());
    return (key, lookUp) => {
      const known = answers.get(key);
      if (known) return known;
      const answer = lookUp();
      answers.set(key, answer);
      const forget = () => answers.peek(key) === answer && answers.delete(key);
      void answer.then((value) => isKept(value) || forget(), forget);
      return answer;
    };
  }

  #changed(): void {
    for (const listener of this.#listeners) listener();
  }
}
