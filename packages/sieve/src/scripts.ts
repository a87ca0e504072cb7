/** An account's Sieve scripts (RFC 9661 §2.1). At most one is active. Callers check a script before they save it. */
import type { AccountWriter } from '@postern/mailstore';
import type { Sql } from '@postern/platform';

export interface StoredScript {
  id: number;
  version: number;
  name: string;
  isActive: boolean;
}

/** A reader or a writer of one account. */
export interface AccountRows {
  sql: Sql;
  accountId: number;
}

export const SCRIPT_TYPE = 'SieveScript';

export async function listScripts({ sql, accountId }: AccountRows): Promise<StoredScript[]> {
  return sql<StoredScript[]>`
    select id, version, name, is_active from sieve_scripts where account_id = ${accountId} order by id`;
}

export async function readScript({ sql, accountId }: AccountRows, version: number): Promise<string | undefined> {
  const [row] = await sql<{ content: string }[]>`
    select content from sieve_scripts where account_id = ${accountId} and version = ${version}`;
  return row?.content;
}

export async function createScript(writer: AccountWriter, name: string | null, content: string): Promise<StoredScript> {
  const id = writer.nextId();
  const script = { id, version: id, name: name ?? `Script ${id}`, isActive: false };
  await writer.sql`insert into sieve_scripts values (${writer.accountId}, ${id}, ${id}, false, ${script.name}, ${content})`;
  writer.record(SCRIPT_TYPE, id, 'created');
  return script;
}

export async function updateScript(
  writer: AccountWriter,
  changed: StoredScript,
  content?: string,
): Promise<StoredScript> {
  const script = content === undefined ? changed : { ...changed, version: writer.nextId() };
  await writer.sql`
    update sieve_scripts
    set name = ${script.name}, is_active = ${script.isActive}, version = ${script.version},
      content = coalesce(${content ?? null}, content)
    where account_id = ${writer.accountId} and id = ${script.id}`;
  writer.record(SCRIPT_TYPE, script.id, 'updated');
  return script;
}

export async function destroyScript(writer: AccountWriter, id: number): Promise<void> {
  await writer.sql`delete from sieve_scripts where account_id = ${writer.accountId} and id = ${id}`;
  writer.record(SCRIPT_TYPE, id, 'destroyed');
}

/** Makes this script the active one, or none. Returns those that changed. */
export async function activateScript(writer: AccountWriter, id: number | null): Promise<StoredScript[]> {
  const wrong = (await listScripts(writer)).filter((script) => script.isActive !== (script.id === id));
  const changed: StoredScript[] = [];
  for (const script of wrong) changed.push(await updateScript(writer, { ...script, isActive: !script.isActive }));
  return changed;
}
