/**
 * File locks that the kernel frees when their holder dies, so none is ever stale. They hold between containers that
 * share the folder too. Node has no fcntl; an open SQLite transaction on an empty file is exactly that call.
 */
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Lock extends Disposable {
  release(): void;
}

type Mode = 'shared' | 'exclusive';

const SQLITE_BUSY = 5;
const TAKE: Record<Mode, string> = {
  shared: 'BEGIN; SELECT count(*) FROM sqlite_schema',
  exclusive: 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE',
};

/** A connection that is garbage collected closes, and would drop its lock. */
const held = new Set<DatabaseSync>();

export async function waitForLock(path: string, mode: Mode): Promise<Lock> {
  for (;;) {
    const lock = tryLock(path, mode);
    if (lock) return lock;
    await sleep(10 + Math.random() * 20);
  }
}

/** Takes the lock, or returns nothing if a holder in this or another process is in the way. */
export function tryLock(path: string, mode: Mode): Lock | undefined {
  const file = new DatabaseSync(path);
  try {
    file.exec(TAKE[mode]);
  } catch (error) {
    file.close();
    if (error instanceof Error && 'errcode' in error && error.errcode === SQLITE_BUSY) return undefined;
    throw error;
  }
  held.add(file);
  const release = (): void => {
    if (held.delete(file)) file.close();
  };
  return { release, [Symbol.dispose]: release };
}
