import { statfsSync } from 'node:fs';
import { formatSize } from '@postern/platform';

/** On a disk that is short of room, PostgreSQL's log may grow by this much between checkpoints. */
const DEFAULT_RESERVE_BYTES = 512 * 2 ** 20;
const RECHECK_MS = 100;

/**
 * PostgreSQL stops when its log cannot grow, and deleting mail needs it, so the disk must never quite fill. New mail is
 * refused at the reserve, and the rest at half of it, which leaves room to deliver what was accepted.
 */
export function guardFreeSpace(folder: string, reserveBytes: number | undefined) {
  let [checkedAt, free, reserve] = [-Infinity, 0, 0];
  return (name: string, bytes: number): void => {
    if (performance.now() - checkedAt > RECHECK_MS) {
      const { bavail, blocks, bsize } = statfsSync(folder);
      checkedAt = performance.now();
      // Some network file systems report no size.
      free = blocks === 0 ? Infinity : bavail * bsize;
      reserve = reserveBytes ?? Math.min(DEFAULT_RESERVE_BYTES, (blocks * bsize) / 4);
    }
    if (name.startsWith('installation/')) return;
    if (free - bytes < (name.startsWith('spool/') ? reserve : reserve / 2)) {
      throw new Error(`the disk is nearly full: ${formatSize(free)} are free, and ${formatSize(reserve)} are reserved`);
    }
    free -= bytes;
  };
}
