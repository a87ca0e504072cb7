import { rmSync } from 'node:fs';
import { join } from 'node:path';

export function indexPath(folder: string, accountId: number): string {
  return join(folder, `${accountId}.sqlite`);
}

export function accountIdOf(fileName: string): number | undefined {
  const digits = /^(\d+)\.sqlite$/.exec(fileName)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** The log goes first, so that it can never be applied to a later file of the same name. */
export function removeDatabase(path: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}
