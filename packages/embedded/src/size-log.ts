/**
 * How far the write-ahead log may grow. After a checkpoint each page's first change is logged whole, and many accounts
 * keep many pages in use, so a long log is much faster. But PostgreSQL stops if its log cannot grow, so the allowance
 * follows the free space down, to the reserve that the blob store keeps for it.
 */
import { statfs } from 'node:fs/promises';
import { openDatabase } from '@postern/platform';

const SIZES_MB = [4096, 2048, 1024];
const LEAST_MB = 512;
const SHARE_OF_FREE_SPACE = 1 / 8;
const LOOK_MS = 10_000;

/** Returns what stops it. */
export function keepLogSized(folder: string, url: string): () => void {
  let inForce: number | undefined;
  async function look(): Promise<void> {
    const { bavail, bsize } = await statfs(folder);
    const wanted = logSizeFor(bavail * bsize);
    if (wanted !== inForce) await setLogSize(url, wanted);
    inForce = wanted;
  }
  // A database that is down is reported elsewhere, and is asked again at the next look.
  const timer = setInterval(() => void look().catch(() => {}), LOOK_MS).unref();
  return () => clearInterval(timer);
}

/** In MB. */
export function logSizeFor(freeBytes: number): number {
  return SIZES_MB.find((size) => size * 2 ** 20 <= freeBytes * SHARE_OF_FREE_SPACE) ?? LEAST_MB;
}

async function setLogSize(url: string, megabytes: number): Promise<void> {
  const database = openDatabase(url);
  try {
    await database.unsafe(`alter system set max_wal_size = '${megabytes}MB'`);
    await database`select pg_reload_conf()`;
  } finally {
    await database.end();
  }
}
