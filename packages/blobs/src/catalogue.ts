import type { Database, Fragment, MasterKey, Sql } from '@postern/platform';
import type { ObjectStore } from './object-store.ts';
import type { PartLink } from './split-content.ts';

/** One shard's blobs: the catalogue in its database, and the objects that belong to it. */
export interface BlobShelf {
  shard: number;
  database: Database;
  objects: ObjectStore;
  masterKey: MasterKey;
}

/** Where a blob's bytes are, and how to open them. Hashes are in hex. */
export interface BlobRecord {
  hash: string;
  key: Buffer;
  object: string;
  start: number;
  frames: number[];
  parts: PartLink[] | null;
}

export function objectName({ shard }: BlobShelf, objectHash: string): string {
  return `blobs/${shard}/${objectHash.slice(0, 2)}/${objectHash}`;
}

export async function findBlobs({ database: sql }: BlobShelf, hashes: string[]): Promise<Map<string, BlobRecord>> {
  const records = await sql<BlobRecord[]>`
    select encode(hash, 'hex') as hash, key, encode(object, 'hex') as object, start, frames, parts
    from blobs where hash = any(${hashList(sql, hashes)})`;
  return new Map(records.map((record) => [record.hash, record]));
}

/** A blob's record as JSON, from `placeOf`. */
export type BlobPlace = Omit<BlobRecord, 'key'> & { key: string };

/** A column for a row that holds a blob, which saves its reader the look-up in the catalogue. */
export function placeOf(sql: Sql, hash: Fragment): Fragment {
  return sql`(
    select to_json(place) from (
      select encode(hash, 'hex') as hash, encode(blobs.key, 'hex') as key, encode(object, 'hex') as object,
        start, frames, parts
      from blobs where hash = ${hash}
    ) as place
  )`;
}

export function recordsAt(places: BlobPlace[]): Map<string, BlobRecord> {
  return new Map(places.map((place) => [place.hash, { ...place, key: Buffer.from(place.key, 'hex') }]));
}

/** The names of the objects that hold a blob, as `sql` sees them. */
export async function* listObjectsInUse(shelf: BlobShelf, sql: Sql): AsyncGenerator<string> {
  const query = sql<{ object: string }[]>`select encode(object, 'hex') as object from blobs group by blobs.object`;
  for await (const rows of query.cursor(5000)) yield* rows.map(({ object }) => objectName(shelf, object));
}

export function hashList(sql: Sql, hashes: string[]): Fragment {
  return sql`array(select decode(unnest(${hashes}::text[]), 'hex'))`;
}
