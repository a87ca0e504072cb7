/**
 * Many clients sync with one command for each message. Once a session's fetches walk through its mailbox, the messages
 * further on are read in batches, each while the one before it is being sent.
 */
import type { Entry } from '@postern/mailstore';
import { LRUCache } from 'lru-cache';
import type { Message, Selection } from '../mailboxes/selection.ts';
import { BATCH_LIMITS, isSmall, readSmall } from './contents.ts';

interface Stretch {
  entries: Set<Entry>;
  bytes: number;
  /** The sequence number at which it ends. */
  last: number;
  reading: Promise<Map<Entry, Buffer>>;
}

const STRETCHES_AHEAD = 2;
/** Each stretch is this many times as long as the walk so far, so that little is read for a user who only browses. */
const GROWTH = 2;

export class ReadAhead {
  readonly #stretches = new LRUCache<Selection, Stretch[]>({
    maxSize: 48 * 2 ** 20,
    sizeCalculation: (stretches) => stretches.reduce((sum, { bytes }) => sum + bytes, 1000),
    ttl: 10_000,
    ttlAutopurge: true,
  });

  /** A map that has the bytes of this small message, unless it is gone. */
  async read(selection: Selection, { number, entry }: Message): Promise<Map<Entry, Buffer>> {
    const { walk } = selection;
    const step = number - walk.number;
    const all = this.#stretches.get(selection) ?? [];
    const at = all.findIndex(({ entries }) => entries.has(entry));
    const stretches = at < 0 ? [] : all.slice(at);
    const [current] = stretches;

    // What was read for a walk and is not there any more was read in vain, so that walk starts again.
    if (step !== 0) walk.length = current ? walk.length + 1 : Number(Math.abs(step) === 1);
    walk.number = number;
    const reading = current?.reading ?? readSmall(selection.view.reader, [entry]);
    if (step !== 0 && walk.length > 0 && stretches.length <= STRETCHES_AHEAD) {
      const next = readOn(selection, stretches.at(-1)?.last ?? number, Math.sign(step), GROWTH * walk.length);
      if (next) this.#stretches.set(selection, [...stretches, next]);
    }
    const contents = await reading;
    return current && !contents.has(entry) ? readSmall(selection.view.reader, [entry]) : contents;
  }
}

function readOn(selection: Selection, after: number, step: number, count: number): Stretch | undefined {
  const entries = new Set<Entry>();
  let [last, bytes] = [after, 0];
  for (let left = Math.min(count, BATCH_LIMITS.maxItems); left > 0 && bytes < BATCH_LIMITS.maxWeight; left--) {
    const entry = selection.at(last + step);
    if (!entry) break;
    last += step;
    if (!isSmall(entry)) continue;
    entries.add(entry);
    bytes += entry.size;
  }
  if (last === after) return undefined;
  // A failure may be a neighbour's, or be over by then, so each message is tried again alone.
  const reading = readSmall(selection.view.reader, [...entries]).catch(() => new Map<Entry, Buffer>());
  return { entries, bytes, last, reading };
}
