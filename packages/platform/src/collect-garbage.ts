import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A message is copied about five times on its way, and V8 starts a full collection after 64 MB of buffers. */
const SWEEP_BYTES = 4 * 2 ** 20;

let collect: NodeJS.GCFunction | undefined;
let unswept = 0;

/** Frees this thread's garbage now. The last resort also shrinks the heap, and takes several times as long. */
export function collectGarbage(flavor: 'regular' | 'last-resort'): void {
  collector()({ type: 'major', flavor });
}

/**
 * For work that passes many messages through buffers. Those hardly fill the heap, so V8 would leave them for a full
 * collection, which costs twenty times as much as the young one that this starts now and then.
 */
export function sweepAfter(messageBytes: number): void {
  unswept += messageBytes;
  if (unswept < SWEEP_BYTES) return;
  unswept = 0;
  collector()({ type: 'minor' });
}

function collector(): NodeJS.GCFunction {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as NodeJS.GCFunction;
  }
  return collect;
}
