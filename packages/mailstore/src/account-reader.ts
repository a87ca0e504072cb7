import { type BlobShelf, placeOf, readBlobs, streamBlob } from '@postern/blobs';
import { PosternError, type Query, type Sql } from '@postern/platform';
import { readHistory } from './history-runs.ts';
import type { AccountState, Email, HistoryEntry, Mailbox, Thread } from './model.ts';
import { type SummaryColumns, withSummary } from './stored-summary.ts';

export type EmailRow = Omit<Email, 'summary'> & SummaryColumns;

/** Reads one account. For a state that is safe to sync from, read it before the data, or use `Mailstore.snapshot`. */
export class AccountReader {
  readonly sql: Sql;
  readonly accountId: number;
  readonly #shelf: BlobShelf;

  constructor(sql: Sql, shelf: BlobShelf, accountId: number) {
    this.sql = sql;
    this.#shelf = shelf;
    this.accountId = accountId;
  }

  async state(): Promise<AccountState> {
    const [state] = await this.selectState();
    if (!state) throw noSuchAccount(this.accountId);
    return state;
  }

  /** The state, and then rows that have not been awaited yet, in one round trip. */
  async stateAnd<Row extends object>(query: Query<Row>): Promise<[AccountState, Row[]]> {
    const [[state], rows] = await this.sql.batch([this.selectState(), query]);
    if (!state) throw noSuchAccount(this.accountId);
    return [state, rows];
  }

  selectState(): Query<AccountState> {
    return this.sql<AccountState[]>`
      select epoch, history_id, history_floor, used_bytes, states from mail_accounts where account_id = ${this.accountId}`;
  }

  mailboxes(): Query<Mailbox> {
    return this.sql<Mailbox[]>`select * from mailboxes where account_id = ${this.accountId} order by id`;
  }

  /** Those that exist, in no particular order. */
  async emails(keys: number[]): Promise<Email[]> {
    return (await this.selectEmails(keys)).map(withSummary);
  }

  /** The rows of `emails`, for `withSummary`. `toRead` saves a round trip if their messages are read next. */
  selectEmails(keys: number[], { toRead = false } = {}): Query<EmailRow> {
    const { sql } = this;
    return sql<EmailRow[]>`
      select key, thread_id, received_at, size, encode(blob, 'hex') as blob, prefix, mailbox_ids, keywords, summary,
        has_attachment
        ${toRead ? sql`, ${placeOf(sql, sql`emails.blob`)} as place` : sql``}
      from emails where account_id = ${this.accountId} and key = any(${keys}::bigint[])`;
  }

  /** Those that exist, in no particular order. */
  threads(ids: number[]): Query<Thread> {
    // The list is hidden from the planner, which would read all of an account that its statistics take to be small.
    return this.sql<Thread[]>`
      select id, email_keys from threads
      where account_id = ${this.accountId} and id = any((select ${ids}::bigint[])::bigint[])`;
  }

  /** Up to `limit` entries that follow `afterId`, oldest first. */
  history(afterId: number, limit: number): Promise<HistoryEntry[]> {
    return readHistory(this, afterId, limit);
  }

  /** The whole message of each email, in order. The caller bounds their total `size`. */
  async readMessages(emails: Pick<Email, 'prefix' | 'blob' | 'place'>[]): Promise<Buffer[]> {
    const contents = await readBlobs(
      this.#shelf,
      emails.map(({ blob }) => blob),
      { places: emails.flatMap(({ place }) => place ?? []) },
    );
    return contents.map((content, index) => {
      const prefix = emails[index]?.prefix;
      return prefix ? Buffer.concat([Buffer.from(prefix), content]) : content;
    });
  }

  async *streamMessage({ prefix, blob }: Pick<Email, 'prefix' | 'blob'>): AsyncGenerator<Buffer> {
    if (prefix) yield Buffer.from(prefix);
    yield* streamBlob(this.#shelf, blob);
  }
}

export function noSuchAccount(accountId: number): PosternError {
  return new PosternError('noSuchAccount', `Account ${accountId} does not exist.`);
}
