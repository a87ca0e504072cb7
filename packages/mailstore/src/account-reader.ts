import { placeOf, readBlobs, streamBlob } from '@postern/blobs';
import { errorCode, PosternError, type Query, type Sql } from '@postern/platform';
import { follow, locate } from './follow-moves.ts';
import { readHistory } from './history-runs.ts';
import type { AccountRef, AccountState, Email, HistoryEntry, Mailbox, Thread } from './model.ts';
import { rowsWith } from './rows-with.ts';
import type { Shards } from './shards.ts';
import { type SummaryColumns, withSummary } from './stored-summary.ts';

export type EmailRow = Omit<Email, 'summary'> & SummaryColumns;

/** Reads one account. For a state that is safe to sync from, read it before the data, or use `Mailstore.snapshot`. */
export class AccountReader {
  readonly accountId: number;
  readonly #shards: Shards;
  readonly #account: AccountRef;
  readonly #transaction: Sql | undefined;

  constructor(shards: Shards, account: AccountRef, transaction?: Sql) {
    this.accountId = account.id;
    this.#shards = shards;
    this.#account = account;
    this.#transaction = transaction;
  }

  get sql(): Sql {
    return this.#transaction ?? this.#shelf.database;
  }

  /** Runs reads of this reader, and again if the account has left the shard that they went to. */
  follow<T>(read: () => Promise<T>): Promise<T> {
    return this.#transaction ? read() : follow(this.#shards, this.#account, read);
  }

  /** The same for rows that are as good from either shard, so that only missing ones need be doubted. */
  async followUnless<T>(isWhole: (result: T) => boolean, read: () => Promise<T>): Promise<T> {
    const result = await read();
    return !this.#shards.areSeveral || isWhole(result) ? result : this.follow(read);
  }

  async state(): Promise<AccountState> {
    const { shard } = this.#account;
    const [state] = await this.selectState();
    if (state) return state;
    if (!this.#transaction && (await this.#hasLeft(shard))) return this.state();
    throw noSuchAccount(this.accountId);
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
    const rows = await this.followUnless(
      (found) => found.length === keys.length,
      () => this.selectEmails(keys),
    );
    return rows.map(withSummary);
  }

  /** The rows of `emails`, for `withSummary`. `toRead` saves a round trip if their messages are read next. */
  selectEmails(keys: number[], { toRead = false } = {}): Query<EmailRow> {
    const { sql } = this;
    return sql<EmailRow[]>`
      select key, thread_id, received_at, size, encode(blob, 'hex') as blob, prefix, mailbox_ids, keywords, summary,
        has_attachment
        ${toRead ? sql`, ${placeOf(sql, sql`emails.blob`)} as place` : sql``}
      from ${rowsWith(sql, 'emails', this.accountId, keys)}`;
  }

  /** Those that exist, in no particular order. */
  threads(ids: number[]): Query<Thread> {
    return this.sql<Thread[]>`select id, email_keys from ${rowsWith(this.sql, 'threads', this.accountId, ids)}`;
  }

  /** Up to `limit` entries that follow `afterId`, oldest first. */
  history(afterId: number, limit: number): Promise<HistoryEntry[]> {
    return readHistory(this, afterId, limit);
  }

  /** The whole message of each email, in order. The caller bounds their total `size`. */
  async readMessages(emails: Pick<Email, 'prefix' | 'blob' | 'place'>[]): Promise<Buffer[]> {
    const hashes = emails.map(({ blob }) => blob);
    const places = emails.flatMap(({ place }) => place ?? []);
    const { shard } = this.#account;
    const contents = await readBlobs(this.#shelf, hashes, { places }).catch(async (error: unknown) => {
      await this.#rethrowUnlessMoved(error, shard);
      return readBlobs(this.#shelf, hashes);
    });
    return contents.map((content, index) => {
      const prefix = emails[index]?.prefix;
      return prefix ? Buffer.concat([Buffer.from(prefix), content]) : content;
    });
  }

  async *streamMessage({ prefix, blob }: Pick<Email, 'prefix' | 'blob'>): AsyncGenerator<Buffer> {
    if (prefix) yield Buffer.from(prefix);
    yield* this.streamBlob(blob);
  }

  /** A blob that the account holds. A slow reader goes on from where it was if the account moves meanwhile. */
  async *streamBlob(hash: string): AsyncGenerator<Buffer> {
    for (let sent = 0; ;) {
      const { shard } = this.#account;
      try {
        let read = 0;
        for await (const chunk of streamBlob(this.#shelf, hash)) {
          const unsent = chunk.subarray(Math.max(sent - read, 0));
          read += chunk.length;
          sent += unsent.length;
          if (unsent.length > 0) yield unsent;
        }
        return;
      } catch (error) {
        await this.#rethrowUnlessMoved(error, shard);
      }
    }
  }

  get #shelf() {
    return this.#shards.shelf(this.#account.shard);
  }

  async #hasLeft(shard: number): Promise<boolean> {
    return (await locate(this.#shards, this.#account)) || this.#account.shard !== shard;
  }

  async #rethrowUnlessMoved(error: unknown, shard: number): Promise<void> {
    if (errorCode(error) !== 'missingBlob' || !(await this.#hasLeft(shard))) throw error;
  }
}

export function noSuchAccount(accountId: number): PosternError {
  return new PosternError('noSuchAccount', `Account ${accountId} does not exist.`);
}
