/** The story of each message: written in groups, found by queue id, Message-ID or address. */
import {
  canonicalAddress,
  type Database,
  groupCommit,
  json,
  type Log,
  shortHash,
  type Sql,
  storableText,
} from '@postern/platform';
import type { TraceEvent } from './events.ts';

const MAX_UNWRITTEN = 20_000;
const PAGE_ROWS = 200;

interface Row {
  id: number;
  events: TraceEvent[];
}

export class Trace {
  readonly #database: Database;
  readonly #log: Log;
  readonly #write: (event: TraceEvent) => Promise<void>;
  #unwritten = 0;
  #lastWrite: Promise<void> = Promise.resolve();

  constructor(database: Database, log: Log) {
    this.#database = database;
    this.#log = log;
    this.#write = groupCommit((events) => this.record(database, events), { maxItems: 200 });
  }

  /** Writes events in the caller's transaction, so that they stand or fall with what they describe. */
  async record(sql: Sql, events: TraceEvent[]): Promise<void> {
    if (events.length === 0) return;
    // The json type, unlike jsonb, keeps escaped NULs and lone surrogates.
    await sql`insert into trace (terms, events) values (${hashesOf(events)}::bigint[], ${json(sql, events)})`;
  }

  /** Writes the events of other commits, in order. A key that is already here adds nothing. */
  async recordOnce(rows: { key: string; events: TraceEvent[] }[]): Promise<void> {
    const sql = this.#database;
    await sql.batch(
      rows.map(
        ({ key, events }) => sql`
          insert into trace (key, terms, events) values (${key}, ${hashesOf(events)}::bigint[], ${json(sql, events)})
          on conflict (key) where key is not null do nothing`,
      ),
    );
  }

  /** Writes an event soon, without making the caller wait or fail. If the database is down, it goes to the log. */
  note(details: Omit<TraceEvent, 'at'>): void {
    const event = { at: Date.now(), ...details };
    if (this.#unwritten >= MAX_UNWRITTEN) return this.#log.warn({ event }, 'event not traced');
    this.#unwritten++;
    this.#lastWrite = this.#write(event)
      .catch((err: unknown) => this.#log.warn({ err, event }, 'event not traced'))
      .finally(() => this.#unwritten--);
  }

  /** Resolves when all that was noted so far has been written. */
  flush(): Promise<void> {
    return this.#lastWrite;
  }

  /** The whole stories of the newest `limit` messages that queue ids, Message-IDs or addresses name, oldest event first. */
  async find(queries: string[], limit: number): Promise<TraceEvent[]> {
    const terms = queries.map((query) => foldTerm(query.trim().replace(/^<(.*)>$/, '$1')));
    const stories = new Set<string | TraceEvent>();
    for await (const event of this.#newestWith(terms)) {
      stories.add(event.queueId ?? event);
      if (stories.size === limit) break;
    }
    const queueIds = [...stories].filter((story) => typeof story === 'string');
    const refusals = [...stories].filter((story) => typeof story !== 'string');
    const events = await Array.fromAsync(this.#newestWith(queueIds.map(foldTerm)));
    return [...refusals, ...events].toReversed().toSorted((a, b) => a.at - b.at);
  }

  /** Every event, a page at a time in the order written. */
  async *all(): AsyncGenerator<TraceEvent[]> {
    for (let after = 0; ;) {
      const rows = await this.#database<Row[]>`
        select id, events from trace where id > ${after} order by id limit ${PAGE_ROWS}`;
      const last = rows.at(-1);
      if (!last) return;
      yield rows.flatMap((row) => row.events);
      after = last.id;
    }
  }

  /** Forgets what was written before a time. Ids rise with time, so only the oldest rows are looked at. */
  async expire(before: number): Promise<void> {
    for (let count = 1; count > 0;) {
      ({ count } = await this.#database`
        delete from trace where id = any(array(select id from trace order by id limit 5000)) and at < ${new Date(before)}`);
    }
  }

  /** The events that were written at or after a time, a page at a time, newest page first. */
  async *since(time: number): AsyncGenerator<TraceEvent[]> {
    for (let before = Number.MAX_SAFE_INTEGER; ;) {
      const rows = await this.#database<Row[]>`
        select id, events from (select * from trace where id < ${before} order by id desc limit ${PAGE_ROWS}) page
        where at >= ${new Date(time)} order by id desc`;
      const last = rows.at(-1);
      if (!last) return;
      yield rows.flatMap((row) => row.events);
      before = last.id;
    }
  }

  async *#newestWith(terms: string[]): AsyncGenerator<TraceEvent> {
    const wanted = new Set(terms);
    const hashes = [...new Set([...terms, ...terms.map(momentOf)])].map(shortHash);
    const found = await this.#database<{ id: number }[]>`select id from trace where terms && ${hashes}::bigint[]`;
    const ids = found.map(({ id }) => id).toSorted((a, b) => b - a);
    for (let start = 0; start < ids.length; start += PAGE_ROWS) {
      const page = ids.slice(start, start + PAGE_ROWS);
      const rows = await this.#database<Row[]>`
        select events from trace where id = any(${page}::bigint[]) order by id desc`;
      const events = rows.flatMap((row) => row.events.toReversed());
      yield* events.filter((event) => termsOf(event).some((term) => wanted.has(term)));
    }
  }
}

/** The term under which an account's events are found, whichever alias or tag the mail came by. */
export function accountTerm(accountId: number): string {
  return `account ${accountId}`;
}

function indexedTermsOf(event: TraceEvent): string[] {
  return termsOf({ ...event, queueId: event.queueId && momentOf(event.queueId) });
}

/** A queue id opens with its time. The ids of the same 36 ms share a term, as they mostly share a row. */
function momentOf(queueId: string): string {
  return queueId.slice(0, 8);
}

function hashesOf(events: TraceEvent[]): number[] {
  return [...new Set(events.flatMap(indexedTermsOf))].map(shortHash);
}

function termsOf({ queueId, messageId, from, to = [], accountIds = [], kind }: TraceEvent): string[] {
  // Later events are reached through the queue id, which keeps the index small.
  const isOpening = kind === 'accepted' || kind === 'submitted' || kind === 'refused';
  const terms = isOpening ? [queueId, messageId, from, ...to, ...accountIds.map(accountTerm)] : [queueId];
  return terms.flatMap((term) => (term ? [foldTerm(term)] : []));
}

function foldTerm(term: string): string {
  const isPlain = /^[\x20\x21\x23-\x7e]*$/.test(term);
  return isPlain ? term.toLowerCase() : (canonicalAddress(term) ?? storableText(term).toLowerCase());
}
