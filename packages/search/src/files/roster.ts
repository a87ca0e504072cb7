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
/** A block is stored as text: each number less the one in the entry before, which mostly leaves few digits. */
const BLOCK_ENTRIES = 50;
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
    const { text } =
      database.prepare('select group_concat(entries) as text from (select * from roster order by block)').get() ?? {};
    const steps = JSON.parse(`[${typeof text === 'string' ? text : ''}]`) as number[];
    const numbers = new Float64Array(steps.length + BLOCK_NUMBERS);
    for (let at = 0; at < steps.length; at++) numbers[at] = (steps[at] ?? 0) + (numbers[at - WIDTH] ?? 0);
    this.#numbers = numbers;
    this.length = steps.length / WIDTH;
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
    // Mail mostly arrives in the order of its keys, which the sort passes over in one run.
    const sorted = this.living(places).sort((a, b) => this.arrivalAt(b) - this.arrivalAt(a));
    const column = (offset: number) => {
      const values = new Float64Array(sorted.length);
      for (let at = 0; at < sorted.length; at++) values[at] = this.#numbers[(sorted[at] ?? 0) * WIDTH + offset] ?? 0;
      return values;
    };
    return { keys: column(0), threadIds: column(1), arrivals: column(2) };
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
    if (place + 1 < this.length) this.#changedBlocks.add(Math.floor((place + 1) / BLOCK_ENTRIES));
  }

  /** Writes the changes, in the caller's transaction. */
  save(): void {
    const write = this.#database.prepare('insert or replace into roster (block, entries) values (?, ?)');
    for (const block of this.#changedBlocks) {
      const start = block * BLOCK_NUMBERS;
      const numbers = this.#numbers.subarray(start, Math.min(start + BLOCK_NUMBERS, this.length * WIDTH));
      write.run(block, numbers.map((number, at) => number - (this.#numbers[start + at - WIDTH] ?? 0)).join());
    }
    this.#changedBlocks.clear();
  }
}
