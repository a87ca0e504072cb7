/** What ACME gave us, in the database so that every node serves it. */
import type { Database, MasterKey, Schema } from '@postern/platform';

export const CHANNEL = 'certificates';
export const SERVER = 'server';
/** Holds the directory URL of the authority that issued the server's certificate. */
export const AUTHORITY = 'authority';
export const CHALLENGE = 'challenge ';

export const certificatesSchema: Schema = {
  name: 'certificates',
  steps: [
    `
    -- The server's certificate, each ACME account's key, and the answers to open challenges.
    create table certificates (
      name text primary key,
      pem  bytea not null  -- key and chain, wrapped by the master key
    );
    `,
  ],
};

export interface CertificateStore {
  database: Database;
  masterKey: MasterKey;
}

export async function readStored({ database, masterKey }: CertificateStore): Promise<Map<string, string>> {
  const rows = await database<{ name: string; pem: Buffer }[]>`select name, pem from certificates`;
  return new Map(rows.map(({ name, pem }) => [name, masterKey.unwrap(pem).toString()]));
}

/** Null deletes. Every node is told. */
export async function store(
  { database: sql, masterKey }: CertificateStore,
  name: string,
  pem: string | null,
): Promise<void> {
  await sql.batch([
    pem === null
      ? sql`delete from certificates where name = ${name}`
      : sql`
          insert into certificates values (${name}, ${masterKey.wrap(Buffer.from(pem))})
          on conflict (name) do update set pem = excluded.pem`,
    sql`select pg_notify(${CHANNEL}, '')`,
  ]);
}
