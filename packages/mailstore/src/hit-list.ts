import type { Hits } from './email-query.ts';
import type { EmailRef } from './model.ts';

export interface Hit extends EmailRef {
  receivedAt: number;
}

/** Some hits, to be read like an array. There may be a million, so only those that are asked for become objects. */
export class HitList {
  readonly #hits: Hits;
  readonly #indexes: number[];

  constructor(hits: Hits, indexes: number[]) {
    this.#hits = hits;
    this.#indexes = indexes;
  }

  get length(): number {
    return this.#indexes.length;
  }

  findIndex(test: (hit: Hit) => boolean): number {
    return this.#indexes.findIndex((index) => test(this.#hitAt(index)));
  }

  slice(start: number, end: number): Hit[] {
    return this.#indexes.slice(start, end).map((index) => this.#hitAt(index));
  }

  #hitAt(index: number): Hit {
    const { keys, threadIds, arrivals } = this.#hits;
    return { key: keys[index] ?? 0, threadId: threadIds[index] ?? 0, receivedAt: arrivals[index] ?? 0 };
  }
}
