import { byteaOf, rowsOf, type Sql, StoreUnavailable } from '@postern/platform';
import { type BlobRecord, hashList } from './catalogue.ts';
import { isRetired, retiredMeanwhile } from './retire-objects.ts';
import type { PartLink } from './split-content.ts';
import type { StagedBlob } from './stage-blobs.ts';

interface Composite {
  parts: PartLink[] | null;
}

/** A blob that was there when these were staged has since lost its last reference. `storeSpares` is the cure. */
export class DestroyedMeanwhile extends StoreUnavailable {
  readonly blobs: StagedBlob[];

  constructor(blobs: StagedBlob[]) {
    super('blob store', 'a blob was destroyed while it was being stored again');
    this.blobs = blobs;
  }
}

/**
 * Takes and drops references in the caller's transaction; a hash counts once for each time it is listed. When the last
 * reference goes, the row goes, and with it the only copy of the key. Both sides hold the row's lock, so a blob cannot
 * be destroyed under a new reference.
 */
export async function changeReferences(sql: Sql, taken: StagedBlob[], dropped: string[]): Promise<void> {
  const staged = new Map(taken.flatMap(({ records }) => records.map((record) => [record.hash, record])));
  const hashes = taken.map(({ hash }) => hash);
  if (!(await take(sql, hashes, staged))) throw new DestroyedMeanwhile(taken);
  await drop(sql, dropped);
}

/** False if one of them is neither there nor staged. */
async function take(sql: Sql, hashes: string[], staged: Map<string, BlobRecord>): Promise<boolean> {
  const counts = countEach(hashes);
  const fresh = counts.flatMap(([hash, refs]) => {
    const record = staged.get(hash);
    return record
      ? { ...record, refs, hash: `\\x${hash}`, object: `\\x${record.object}`, key: byteaOf(record.key) }
      : [];
  });
  const old = counts.filter(([hash]) => !staged.has(hash));

  if (old.length > 0 && (await adjust(sql, old)).length < old.length) return false;
  if (fresh.length === 0) return true;
  // Another writer may have stored the same content meanwhile. Its row wins, and already holds its parts.
  const entered = await sql<(Composite & { isRetired: true | null })[]>`
    with entered as (
      insert into blobs select * from ${rowsOf(sql, 'blobs', fresh)}
      on conflict (hash) do update set refs = blobs.refs + excluded.refs
      returning parts, xmax = 0 as is_new, ${isRetired(sql, sql`blobs.object`)} as is_retired
    )
    select parts, is_retired from entered where is_retired or (is_new and parts is not null)`;
  if (entered.some((blob) => blob.isRetired)) throw retiredMeanwhile();
  return take(sql, partsOf(entered), staged);
}

async function drop(sql: Sql, hashes: string[]): Promise<void> {
  if (hashes.length === 0) return;
  await adjust(
    sql,
    countEach(hashes).map(([hash, count]) => [hash, -count]),
  );
  const destroyed = await sql<
    Composite[]
  >`delete from blobs where hash = any(${hashList(sql, hashes)}) and refs = 0 returning parts`;
  await drop(sql, partsOf(destroyed));
}

function adjust(sql: Sql, counts: [hash: string, count: number][]) {
  const rows = counts.map(([hash, refs]) => ({ hash: `\\x${hash}`, refs }));
  return sql`
    update blobs set refs = blobs.refs + change.refs
    from ${rowsOf(sql, 'blobs', rows)} change
    where blobs.hash = change.hash
    returning 1`;
}

/** Sorted, so that writers lock rows in one order. */
function countEach(hashes: string[]): [hash: string, count: number][] {
  return [...Map.groupBy(hashes.toSorted(), (hash) => hash)].map(([hash, same]) => [hash, same.length]);
}

function partsOf(blobs: Composite[]): string[] {
  return blobs.flatMap(({ parts }) => parts?.map(({ hash }) => hash) ?? []);
}
