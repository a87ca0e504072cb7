/**
 * The key, thread and arrival of each indexed email, so that hits can be put in order and collapsed without a look-up
 * for each. An email's place in the roster is its rowid in the index; places are given out in the order of keys.
 */
import type { DatabaseSync } from 'node:sqlite';
import type { Hits } from '@postern/mailstore';

export interface RosterEntry {
  key: number;
  threadId: number;
  receivedAt: number;
}

/** A set of emails: 1 at the place of each member. */
export type Places = Uint8Array;

const WIDTH = 3;
/** A block fills one page of the file. */
const BLOCK_ENTRIES = 168;
const BLOCK_NUMBERS = BLOCK_ENTRIES * WIDTH;
/** The thread of an email that was destroyed. */
export const GONE = 0;

export class Roster {
  length = 0;
  readonly #database: DatabaseSync;
  readonly #changedBlocks = new Set<number>();
  #numbers: Float64Array<ArrayBuffer>;

  constructor(database: DatabaseSync) {
    this.#database = database;
    const { blocks } = database.prepare('select count(*) as blocks from roster').get() ?? {};
    this.#numbers = new Float64Array((Number(blocks) + 1) * BLOCK_NUMBERS);
    const bytes = new Uint8Array(this.#numbers.buffer);
    for (const { entries } of database.prepare('select entries from roster order by block').iterate()) {
      if (!(entries instanceof Uint8Array)) continue;
      bytes.set(entries, this.length * WIDTH * 8);
      this.length += entries.length / (WIDTH * 8);
    }
  }

  get bytes(): number {
    return this.#numbers.byteLength;
  }

  keyAt(place: number): number {
    return this.#numbers[place * WIDTH] ?? 0;
  }

  threadAt(place: number): number {
    return this.#numbers[place * WIDTH + 1] ?? GONE;
  }

  arrivalAt(place: number): number {
    return this.#numbers[place * WIDTH + 2] ?? 0;
  }

  placeOf(key: number): number | undefined {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.keyAt(middle) < key) low = middle + 1;
      else high = middle;
    }
    return low < this.length && this.keyAt(low) === key ? low : undefined;
  }

  /** The places in a set whose emails still exist, last first. */
  living(places: Places): number[] {
    const found: number[] = [];
    for (let place = this.length - 1; place >= 0; place--) {
      if (places[place] === 1 && this.threadAt(place) !== GONE) found.push(place);
    }
    return found;
  }

  hits(places: Places): Hits {
    const sorted = this.living(places).sort((a, b) => this.arrivalAt(b) - this.arrivalAt(a));
    return {
      keys: sorted.map((place) => this.keyAt(place)),
      threadIds: sorted.map((place) => this.threadAt(place)),
      arrivals: sorted.map((place) => this.arrivalAt(place)),
    };
  }

  add({ key, threadId, receivedAt }: RosterEntry): number {
    if (this.length * WIDTH === this.#numbers.length) {
      this.#numbers = new Float64Array(this.#numbers.buffer.transfer(2 * this.bytes));
    }
    this.#numbers.set([key, threadId, receivedAt], this.length * WIDTH);
    this.#changedBlocks.add(Math.floor(this.length / BLOCK_ENTRIES));
    return this.length++;
  }

  move(place: number, threadId: number): void {
    this.#numbers[place * WIDTH + 1] = threadId;
    this.#changedBlocks.add(Math.floor(place / BLOCK_ENTRIES));
  }

  /** Writes the changes, in the caller's transaction. */
  save(): void {
    const write = this.#database.prepare('insert or replace into roster (block, entries) values (?, ?)');
    for (const block of this.#changedBlocks) {
      const start = block * BLOCK_NUMBERS;
      write.run(block, this.#numbers.subarray(start, Math.min(start + BLOCK_NUMBERS, this.length * WIDTH)));
    }
    this.#changedBlocks.clear();
  }
}
