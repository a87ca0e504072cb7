import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { MissingObject, type ObjectStore } from '@postern/blobs';

const AT_ONCE = 8;

/** An object's bytes, or nothing if it is missing or, as a blob's name can tell, damaged. */
export async function readSound(objects: ObjectStore, name: string): Promise<Buffer | undefined> {
  try {
    const bytes = await objects.get(name);
    return name.startsWith('blobs/') && hash('sha256', bytes) !== basename(name) ? undefined : bytes;
  } catch (error) {
    if (error instanceof MissingObject) return undefined;
    throw error;
  }
}

/** A few at a time. A failure closes `names`, and is thrown once the copies that are under way have ended. */
export async function forEachObject(
  names: AsyncGenerator<string>,
  copy: (name: string) => Promise<void>,
): Promise<void> {
  const workers = Array.from({ length: AT_ONCE }, async () => {
    for await (const name of names) await copy(name);
  });
  for (const outcome of await Promise.allSettled(workers)) if (outcome.status === 'rejected') throw outcome.reason;
}
