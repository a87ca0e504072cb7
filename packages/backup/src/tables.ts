/** A database as plain rows. Tables are found in its catalogue, so that no package's can be overlooked. */
import { pipeline } from 'node:stream/promises';
import { type Database, migrate, PosternError, type Sql } from '@postern/platform';
import { MAIN_SCHEMAS, SHARD_SCHEMAS } from '@postern/stores';
import { z } from 'zod';

export const layoutSchema = z.object({
  /** How many steps of each schema had run. */
  versions: z.record(z.string(), z.int()),
  /** Each after those that it refers to. */
  tables: z.array(z.object({ name: z.string().regex(/^\w+$/), columns: z.array(z.string()) })),
  sequences: z.record(z.string(), z.int()),
});

export type Layout = z.output<typeof layoutSchema>;
export type Table = Layout['tables'][number];

/** The jobs have a schema of their own and are left out: they are rebuilt from the rows. */
export async function describeDatabase(sql: Sql): Promise<Layout> {
  const versions = await sql<{ name: string; version: number }[]>`select name, version from schema_versions`;
  const tables = await sql<Table[]>`
    with recursive depths (oid, depth) as (
      select oid, 0 from pg_class
      where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname <> 'schema_versions'
        and not exists (select from pg_depend where objid = pg_class.oid and deptype = 'e')
      union
      select conrelid, depth + 1 from pg_constraint join depths on confrelid = depths.oid where conrelid <> confrelid
    )
    select relname as name, to_json(array(
      select attname from pg_attribute
      where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = '' order by attnum
    )) as columns
    from pg_class join (select oid, max(depth) as depth from depths group by oid) deepest using (oid)
    order by depth, relname`;
  const sequences = await sql<{ name: string; value: number }[]>`
    select sequencename as name, coalesce(last_value, start_value - 1) as value
    from pg_sequences where schemaname = current_schema()`;
  return {
    versions: Object.fromEntries(versions.map(({ name, version }) => [name, version])),
    tables: [...tables],
    sequences: Object.fromEntries(sequences.map(({ name, value }) => [name, value])),
  };
}

export async function* readTable(sql: Sql, table: Table): AsyncGenerator<Buffer> {
  yield* await sql.unsafe(`copy ${columnsOf(table)} to stdout`).readable();
}

export function checkLayout({ versions }: Layout): void {
  const known = new Map([...MAIN_SCHEMAS, ...SHARD_SCHEMAS].map(({ name, steps }) => [name, steps.length]));
  if (Object.entries(versions).some(([name, version]) => version > (known.get(name) ?? 0)))
    throw new PosternError('newerData', 'The data was written by a newer Postern. Upgrade this one first.');
}

/** Makes the tables as they were then. The next opening of the stores brings them up to date. */
export async function createTables(database: Database, layout: Layout): Promise<void> {
  checkLayout(layout);
  const schemas = [...MAIN_SCHEMAS, ...SHARD_SCHEMAS];
  await migrate(
    database,
    schemas.map(({ name, steps }) => ({ name, steps: steps.slice(0, layout.versions[name] ?? 0) })),
  );
}

/** Replaces all rows, in the caller's transaction. Each sequence then skips `gap` numbers. */
export async function loadTables(
  sql: Sql,
  { tables, sequences }: Layout,
  rowsOf: (table: Table) => AsyncIterable<Buffer>,
  gap: number,
): Promise<void> {
  await sql.unsafe(`truncate ${tables.map(({ name }) => quoted(name)).join(', ')}`);
  for (const table of tables)
    await pipeline(rowsOf(table), await sql.unsafe(`copy ${columnsOf(table)} from stdin`).writable());
  for (const [name, value] of Object.entries(sequences))
    await sql`select setval(${quoted(name)}::regclass, ${Math.max(value + gap, 1)})`;
}

function columnsOf({ name, columns }: Table): string {
  return `${quoted(name)} (${columns.map(quoted).join(', ')})`;
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
