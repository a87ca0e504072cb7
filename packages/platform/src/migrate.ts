import { type Database, scan, theRow } from './database.ts';
import { PosternError } from './errors.ts';

/** A package's tables. Steps are only ever appended; the database records how many it has run. */
export interface Schema {
  name: string;
  steps: string[];
}

const MIGRATION_LOCK = 0x706f7374;

/** Brings the database up to date in one transaction, under a lock, so that any number of nodes may start at once. */
export async function migrate(database: Database, schemas: Schema[]): Promise<void> {
  const connection = await database.reserve();
  try {
    await connection`select pg_advisory_lock(${MIGRATION_LOCK})`;
    await scan(database, async (sql) => {
      await sql`create table if not exists schema_versions (name text primary key, version int not null)`;
      for (const { name, steps } of schemas) {
        const { version } = theRow(
          await sql<
            { version: number }[]
          >`select coalesce(max(version), 0) as version from schema_versions where name = ${name}`,
        );
        if (version > steps.length) {
          throw new PosternError('newerData', 'The database was written by a newer Postern. Upgrade this node.');
        }
        if (version === steps.length) continue;
        for (const step of steps.slice(version)) await sql.unsafe(step);
        await sql`
          insert into schema_versions values (${name}, ${steps.length})
          on conflict (name) do update set version = excluded.version`;
      }
    });
  } finally {
    await connection`select pg_advisory_unlock(${MIGRATION_LOCK})`.finally(() => connection.release());
  }
}
