import { type Database, scan, type Sql } from './database.ts';
import { PosternError } from './errors.ts';
import { holding } from './hold.ts';

/** A package's tables. Steps are only ever appended; the database records how many it has run. */
export interface Schema {
  name: string;
  steps: string[];
}

/** Brings the database up to date in one transaction, under a lock, so that any number of nodes may start at once. */
export async function migrate(database: Database, schemas: Schema[]): Promise<void> {
  await holding(database, 'migration', () =>
    scan(database, async (sql) => {
      await sql`create table if not exists schema_versions (name text primary key, version int not null)`;
      const rows = await sql<{ name: string; version: number }[]>`select name, version from schema_versions`;
      const versions = new Map(rows.map(({ name, version }) => [name, version]));
      for (const schema of schemas) await runSteps(sql, schema, versions.get(schema.name) ?? 0);
    }),
  );
}

async function runSteps(sql: Sql, { name, steps }: Schema, version: number): Promise<void> {
  if (version > steps.length) {
    throw new PosternError('newerData', 'The database was written by a newer Postern. Upgrade this node.');
  }
  if (version === steps.length) return;
  for (const step of steps.slice(version)) await sql.unsafe(step);
  await sql`
    insert into schema_versions values (${name}, ${steps.length})
    on conflict (name) do update set version = excluded.version`;
}
