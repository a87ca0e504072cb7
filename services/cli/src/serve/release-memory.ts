import { performance } from 'node:perf_hooks';
import { setFlagsFromString } from 'node:v8';
import { collectGarbage } from '@postern/platform';

const LOOK_MS = 10_000;
const IDLE_UTILISATION = 0.02;
const WORTH_BYTES = 16 << 20;

/**
 * Gives this thread's garbage back to the system: now, and whenever a burst of work is followed by quiet. Left alone,
 * V8 keeps what start-up and bursts took, which is about a quarter of the idle server.
 */
export function releaseMemoryWhenIdle(): void {
  // Buffers count against the heap's room to grow. With V8's own, about 24 MB, a full collection follows every few
  // attachments, and those take a quarter of the processor.
  setFlagsFromString('--heap-growing-percent=200');

  const release = () => {
    collectGarbage('last-resort');
    return heldBytes();
  };

  let settledBytes = release();
  let lastLook = performance.eventLoopUtilization();
  setInterval(() => {
    const { utilization } = performance.eventLoopUtilization(lastLook);
    if (utilization < IDLE_UTILISATION && heldBytes() > settledBytes + WORTH_BYTES) settledBytes = release();
    lastLook = performance.eventLoopUtilization();
  }, LOOK_MS).unref();
}

function heldBytes(): number {
  const { heapTotal, external } = process.memoryUsage();
  return heapTotal + external;
}
