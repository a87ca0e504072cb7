/**
 * The tokens of an index, for finding those that hold a fragment. Listing them reads the whole index, so that is done
 * on first use, and the list is kept as one string, to which new messages' tokens are added.
 */
import type { DatabaseSync } from 'node:sqlite';
import { splitTokens } from '../tokenize.ts';
import type { Table } from './index-file.ts';

interface Listing {
  /** Each token between two spaces. Those added later may be repeats. */
  tokens: string;
  /** Text that was indexed since, and is not yet in `tokens`. */
  unsplit: string[];
  /** How many more characters may be added before listing afresh is the better course. */
  room: number;
}

const MIN_ROOM = 2 ** 20;

export class Vocabulary {
  readonly #database: DatabaseSync;
  readonly #listings = new Map<Table, Listing>();

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  get bytes(): number {
    return this.#listings.values().reduce((sum, { tokens }) => sum + 2 * tokens.length, 0);
  }

  /** The tokens in which `piece` occurs after the start. A prefix query finds the others. */
  containing(table: Table, piece: string): string[] {
    const { tokens } = this.#list(table);
    const found = new Set<string>();
    for (let at = tokens.indexOf(piece); at !== -1;) {
      const start = tokens.lastIndexOf(' ', at) + 1;
      const end = tokens.indexOf(' ', at);
      if (start < at) found.add(tokens.slice(start, end));
      at = tokens.indexOf(piece, end);
    }
    return [...found];
  }

  /** Takes in the text of a message that has been indexed. */
  note(columns: string[], headers: string): void {
    for (const [table, listing] of this.#listings) {
      const text = table === 'words' ? columns.join(' ') : headers;
      listing.unsplit.push(text);
      listing.room -= text.length;
      if (listing.room < 0) this.#listings.delete(table);
    }
  }

  #list(table: Table): Listing {
    const listing = this.#listings.get(table) ?? this.#read(table);
    this.#listings.set(table, listing);
    if (listing.unsplit.length > 0) {
      listing.tokens += `${[...new Set(listing.unsplit.splice(0).flatMap(splitTokens))].join(' ')} `;
    }
    return listing;
  }

  #read(table: Table): Listing {
    this.#database.exec(`create virtual table if not exists temp.${table}_terms using fts5vocab(main, ${table}, row)`);
    const { list } = this.#database.prepare(`select group_concat(term, ' ') as list from ${table}_terms`).get() ?? {};
    const tokens = ` ${typeof list === 'string' ? list : ''} `;
    return { tokens, unsplit: [], room: Math.max(MIN_ROOM, tokens.length) };
  }
}
