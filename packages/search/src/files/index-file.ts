/** One account's index: an SQLite file that holds no text, only where each token occurs. */
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { parseMessage } from '@postern/mime';
import { COLUMNS } from '../filter.ts';
import { textOf } from '../message-text.ts';
import { separateTokens } from '../tokenize.ts';
import { GONE, type Places, Roster, type RosterEntry } from './roster.ts';
import { Vocabulary } from './vocabulary.ts';

/** Raise this when the tables, the tokens or the text taken from a message change. Older files are then rebuilt. */
const INDEX_FORMAT = 3;

/** How far an index has followed its account. */
export interface Position {
  epoch: string;
  /** Emails that were destroyed or changed thread up to this entry are accounted for. */
  historyId: number;
  /** So are all that had been added by then. */
  isComplete: boolean;
  /** Emails are indexed in the order of their keys. */
  lastKey: number;
}

export interface Status extends Position {
  emails: number;
  /** How many emails have documents that are yet to be read, and the lowest of their keys. */
  unextracted: number;
  firstUnextracted: number | null;
  /** So much has changed that `merge` is worth its cost. */
  needsMerging: boolean;
}

/** One transaction's worth of changes. */
export interface Batch {
  /** The `lastKey` that the batch goes on from. With 0 it starts a new index. */
  afterKey: number;
  position: Position;
  /** The present thread of emails that have left theirs; null for one that is destroyed. */
  departures: [key: number, threadId: number | null][];
  /** `departures` lists every email that exists instead, because the history has expired. */
  isCensus: boolean;
  /** Each message ends at `end` in `messages`, and starts where the one before it ends. */
  emails: (RosterEntry & { end: number })[];
  messages: Uint8Array<ArrayBuffer>;
}

export type Table = 'words' | 'headers';

/** In `headers`, for a message whose body is not all in the index. The tokenizer never makes this token. */
export const CUT_TOKEN = '…';

/** Merging waits for this many changes, and for one in this many emails, so its cost stays in proportion to them. */
const MIN_UNMERGED = 1000;
const UNMERGED_SHARE = 4;
/** About 30 ms of work. */
const MERGE_PAGES = 200;

const NOWHERE: Position = { epoch: '', historyId: 0, isComplete: false, lastKey: 0 };
const COLUMN_LIST = COLUMNS.map((column) => `"${column}"`).join(', ');
const INSERT_WORDS = `insert into words (rowid, ${COLUMN_LIST}) values (?${', ?'.repeat(COLUMNS.length)})`;
const OPTIONS = `content = '', contentless_delete = 1, tokenize = 'ascii'`;

/** `headers` serves only fragments, which need no positions; that makes it a fifth of the size. */
export const TABLES = `
  pragma auto_vacuum = full;
  create virtual table words using fts5(${COLUMN_LIST}, ${OPTIONS});
  create virtual table headers using fts5(text, detail = none, ${OPTIONS});
  insert into words (words, rank) values ('automerge', 8);
  insert into headers (headers, rank) values ('automerge', 8);
  create table roster (block integer primary key, entries text not null);
  create table unextracted (key integer primary key);
  create table position (json text not null, unmerged integer not null);
  insert into position values ('${JSON.stringify(NOWHERE)}', 0);
  pragma user_version = ${INDEX_FORMAT}`;

/** A power cut may cost the last transactions, which are then done again, but leaves the file whole. */
const SETTINGS = `
  pragma locking_mode = exclusive;
  pragma synchronous = normal;
  pragma secure_delete = fast;
  pragma cache_size = -512;
  pragma wal_autocheckpoint = 500;
  pragma journal_size_limit = 0`;

export class IndexFile {
  readonly roster: Roster;
  readonly vocabulary: Vocabulary;
  position: Position;
  /** By `performance.now`: when `match` gives up. */
  deadline = Infinity;
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** Throws if the file is damaged, or of another format. */
  constructor(path: string) {
    this.#database = new DatabaseSync(path);
    try {
      this.#database.exec(SETTINGS);
      const format = this.#prepare('pragma user_version').get()?.user_version;
      if (format !== INDEX_FORMAT) throw new Error(`The index has format ${String(format)}, not ${INDEX_FORMAT}.`);
      this.position = JSON.parse(String(this.#prepare('select json from position').get()?.json)) as Position;
      this.roster = new Roster(this.#database);
      this.vocabulary = new Vocabulary(this.#database);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  status(): Status {
    const { count, first } = this.#prepare('select count(*) as count, min(key) as first from unextracted').get() ?? {};
    const firstUnextracted = typeof first === 'number' ? first : null;
    const emails = this.roster.length;
    const unmerged = Number(this.#prepare('select unmerged from position').get()?.unmerged);
    const needsMerging = unmerged >= Math.max(MIN_UNMERGED, emails / UNMERGED_SHARE);
    return { ...this.position, emails, unextracted: Number(count), firstUnextracted, needsMerging };
  }

  /** If this throws, the roster in memory is ahead of the file, which must be closed. */
  apply({ position, departures, isCensus, emails, messages }: Batch): void {
    this.#database.exec('begin');
    const threadIds = new Map(departures);
    const keys = isCensus
      ? Array.from({ length: this.roster.length }, (_, place) => this.roster.keyAt(place))
      : threadIds.keys();
    for (const key of keys) this.#move(key, threadIds.get(key) ?? GONE);

    let start = 0;
    for (const email of emails) {
      const hasDocuments = this.#add(this.roster.add(email), messages.subarray(start, email.end), '');
      if (hasDocuments) this.#run('insert into unextracted values (?)', email.key);
      start = email.end;
    }
    this.roster.save();
    const changes = emails.length + departures.length;
    this.#run('update position set json = ?, unmerged = unmerged + ?', JSON.stringify(position), changes);
    this.#database.exec('commit');
    this.position = position;
  }

  /** Indexes a message again, with the text of its documents. With no text, only gives up on them. */
  addExtracted(key: number, message: Uint8Array, extracted: string): void {
    this.#database.exec('begin');
    const wasWaiting = this.#run('delete from unextracted where key = ? returning 1', key);
    const place = this.roster.placeOf(key);
    if (wasWaiting && place !== undefined && extracted !== '') {
      this.#remove(place);
      this.#add(place, message, extracted);
    }
    this.#database.exec('commit');
  }

  /**
   * One step towards a single segment in each table, which is smaller, quicker to read, and free of the words of
   * destroyed emails. Tells whether there is more to do.
   */
  merge(): boolean {
    const countChanges = () => Number(this.#prepare('select total_changes() as count').get()?.count);
    // FTS5 documents no other sign that a merge has done some work than that it changed two rows or more.
    const hasMerged = (table: Table) => {
      const before = countChanges();
      this.#run(`insert into ${table} (${table}, rank) values ('merge', ${-MERGE_PAGES})`);
      return countChanges() - before >= 2;
    };
    if (hasMerged('words') || hasMerged('headers')) return true;
    this.#database.exec('update position set unmerged = 0; pragma wal_checkpoint(truncate)');
    return false;
  }

  /** The emails that match any of some FTS5 expressions, added to `places`. */
  match(table: Table, expressions: string[], places: Places = new Uint8Array(this.roster.length)): Places {
    // One string for all rows costs a fifth of what an object for each does.
    const statement = this.#prepare(`select group_concat(rowid) as list from ${table}(?)`);
    for (const expression of expressions) {
      if (performance.now() > this.deadline) throw new Error('this search takes too long. Use fewer or rarer words.');
      const list = statement.get(expression)?.list;
      if (typeof list === 'string') for (const place of JSON.parse(`[${list}]`) as number[]) places[place] = 1;
    }
    return places;
  }

  close(): void {
    this.#database.close();
  }

  #add(place: number, message: Uint8Array, extracted: string): boolean {
    const text = textOf(parseMessage(Buffer.from(message.buffer, message.byteOffset, message.length)));
    text.body += extracted;
    const columns = COLUMNS.map((column) => separateTokens(text[column]));
    const headers = `${separateTokens(text.headers)} ${text.isCut ? CUT_TOKEN : ''}`;
    this.#run(INSERT_WORDS, place, ...columns);
    this.#run('insert into headers (rowid, text) values (?, ?)', place, headers);
    this.vocabulary.note(columns, headers);
    return text.documents.length > 0;
  }

  #move(key: number, threadId: number): void {
    const place = this.roster.placeOf(key);
    if (place === undefined || this.roster.threadAt(place) === threadId) return;
    this.roster.move(place, threadId);
    if (threadId !== GONE) return;
    this.#remove(place);
    this.#run('delete from unextracted where key = ?', key);
  }

  #remove(place: number): void {
    this.#run('delete from words where rowid = ?', place);
    this.#run('delete from headers where rowid = ?', place);
  }

  /** Whether it returned a row. Not by `run`, which throws when the last rowid is one of FTS5's own, past 2^53. */
  #run(sql: string, ...values: (string | number)[]): boolean {
    return this.#prepare(sql).get(...values) !== undefined;
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
