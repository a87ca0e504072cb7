/**
 * How an object leaves. It is written before its rows, so one without rows may be about to get them. It is therefore
 * first retired, at a moment when no writer is under way, and a writer that comes later is refused and stores its bytes
 * again. Safety does not depend on any clock.
 */
import { errorCode, type Fragment, isHeld, type Sql, StoreUnavailable, transact } from '@postern/platform';
import { type BlobShelf, hashList, objectName } from './catalogue.ts';

/** The hold under which no object is deleted. */
export const OBJECTS_HOLD = 'objects';
const LOCK_NOT_AVAILABLE = '55P03';

/** Deletes those of the objects that no blob is in, and returns them; or null if a reader or a writer is in the way. */
export async function deleteUnused(shelf: BlobShelf, objects: string[]): Promise<string[] | null> {
  const retired = await transact(shelf.database, async (sql) => {
    // Deliveries queue up behind this lock, so it does not wait long for a slow writer.
    await sql`set local lock_timeout = '2s'; lock table blobs in share mode`.simple();
    return sql<{ object: string }[]>`
      insert into retired_objects (object)
      select given.object from unnest(${hashList(sql, objects)}) as given (object)
      where not exists (select from blobs where object = given.object)
      on conflict (object) do update set at = now()
      returning encode(object, 'hex') as object`;
  }).catch((error: unknown) => {
    if (errorCode(error) !== LOCK_NOT_AVAILABLE) throw error;
  });
  if (!retired || (await isHeld(shelf.database, OBJECTS_HOLD))) return null;
  await Promise.all(retired.map(({ object }) => shelf.objects.delete(objectName(shelf, object))));
  return retired.map(({ object }) => object);
}

/** A week is longer than any upload or transaction lives. */
export async function forgetRetired({ database }: BlobShelf, now: number): Promise<void> {
  await database`delete from retired_objects where at < ${new Date(now)}::timestamptz - interval '7 days'`;
}

/** For a statement that points rows at `object`. Its snapshot is taken after its lock on the table. */
export function isRetired(sql: Sql, object: Fragment): Fragment {
  return sql`(select true from retired_objects retired where retired.object = ${object})`;
}

export function retiredMeanwhile(): StoreUnavailable {
  return new StoreUnavailable('blob store', 'an object was collected before its first use');
}
