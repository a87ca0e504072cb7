/** The names, addresses and signatures that an account writes under (RFC 8621 §6). They grant no right to send. */
import type { Address } from '@postern/mime';
import { json, type Schema, type Sql } from '@postern/platform';
import type { AccountWriter } from './account-writer.ts';
import { idsOf } from './ids.ts';

export const identityIds = idsOf('I');

export const identitiesSchema: Schema = {
  name: 'identities',
  steps: [
    `
    create table identities (
      account_id bigint not null,
      id         bigint not null,
      details    json not null,
      primary key (account_id, id)
    );
    `,
  ],
};

export interface Identity {
  id: number;
  email: string;
  name: string;
  replyTo: Address[] | null;
  bcc: Address[] | null;
  textSignature: string;
  htmlSignature: string;
  /** Set if the server made it for one of the account's addresses: the name that it last gave it. */
  providedName?: string;
}

/** Oldest first. */
export async function readIdentities({ sql, accountId }: { sql: Sql; accountId: number }): Promise<Identity[]> {
  const rows = await sql<{ id: number; details: Omit<Identity, 'id'> }[]>`
    select id, details from identities where account_id = ${accountId} order by id`;
  return rows.map(({ id, details }) => ({ ...details, id }));
}

/** Without an id, it is a new one. */
export type IdentityToSave = Omit<Identity, 'id'> & { id?: number | undefined };

export async function saveIdentity(
  writer: AccountWriter,
  { id: given, ...details }: IdentityToSave,
): Promise<Identity> {
  const { sql, accountId } = writer;
  const id = given ?? writer.nextId();
  await sql`
    insert into identities (account_id, id, details) values (${accountId}, ${id}, ${json(sql, details)})
    on conflict (account_id, id) do update set details = excluded.details`;
  writer.record('Identity', id, given === undefined ? 'created' : 'updated');
  return { ...details, id };
}

export async function destroyIdentity(writer: AccountWriter, id: number): Promise<void> {
  await writer.sql`delete from identities where account_id = ${writer.accountId} and id = ${id}`;
  writer.record('Identity', id, 'destroyed');
}
