import type { Fragment, Sql } from '@postern/platform';
import { type BlobShelf, listObjectsInUse } from './catalogue.ts';

/** Describes each blob whose count is wrong or whose object is gone. `holders` selects one hash for each reference. */
export async function verifyBlobs(shelf: BlobShelf, sql: Sql, holders: Fragment): Promise<string[]> {
  const miscounted = await sql<{ hash: string; refs: number | null; held: number }[]>`
    with held as (
      select hash, count(*) as held
      from (${holders} union all select decode(part ->> 'hash', 'hex') from blobs, json_array_elements(parts) part) each (hash)
      group by hash
    )
    select encode(hash, 'hex') as hash, refs, coalesce(held, 0) as held
    from blobs full join held using (hash)
    where refs is distinct from held`;

  const absent = new Set(await Array.fromAsync(listObjectsInUse(shelf, sql)));
  for await (const { name } of shelf.objects.list(`blobs/${shelf.shard}`)) absent.delete(name);

  return [
    ...miscounted.map(({ hash, refs, held }) =>
      refs === null
        ? `Blob ${hash} is missing, and has ${held} holders.`
        : `Blob ${hash} counts ${refs} references, and has ${held}.`,
    ),
    ...[...absent].map((name) => `Object ${name} is missing from the blob store.`),
  ];
}
