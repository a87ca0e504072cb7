/** What can be asked of whoever holds an account's index, in this thread or on another node. */
import type { AccountRef, Hits } from '@postern/mailstore';
import type { Fragment, IndexFilter } from './filter.ts';

/** Email keys. With none `unsure`, the answer is exact. */
export interface Candidates {
  /** Certain to hold the fragment. */
  keys: number[];
  /** Have to be read. No other email holds the fragment. */
  unsure: number[];
}

/** In emails. One whose documents are yet to be read counts as remaining. */
export interface Progress {
  indexed: number;
  remaining: number;
}

/** A query sees all that was committed before it was made, or else fails with `searchUnavailable`. */
export interface Indexer {
  find(account: AccountRef, filter: IndexFilter): Promise<Hits>;
  findFragment(account: AccountRef, fragment: Fragment): Promise<Candidates>;
  /** Throws the index away. */
  discard(account: AccountRef): Promise<void>;
  /** Brings the index up to date, waiting for that a second at most. */
  advance(account: AccountRef): Promise<Progress>;
}
