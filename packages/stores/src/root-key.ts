/**
 * Everything is encrypted under a root secret that only the database holds, wrapped by the key in the key file. A new
 * key file therefore changes one row.
 */
import { randomBytes } from 'node:crypto';
import { link, realpath, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import {
  type Database,
  exclusively,
  loadMasterKey,
  type MasterKey,
  masterKeyPath,
  PosternError,
  type Schema,
  type Settings,
  type Sql,
  syncFolder,
} from '@postern/platform';

export const rootKeySchema: Schema = {
  name: 'root key',
  steps: [
    `
    -- One row for each master key that opens the installation: two only in the middle of a rotation.
    create table root_keys (
      fingerprint text primary key,
      wrapped     bytea not null
    );
    `,
  ],
};

export interface WrappedRoot {
  fingerprint: string;
  wrapped: Buffer;
}

export function addRoot(sql: Sql, fileKey: MasterKey, secret: Buffer = randomBytes(32)) {
  return sql`insert into root_keys values (${fileKey.fingerprint}, ${fileKey.wrap(secret)}) on conflict do nothing`;
}

export async function listRoots(sql: Sql): Promise<WrappedRoot[]> {
  return sql<WrappedRoot[]>`select fingerprint, wrapped from root_keys`;
}

/** `whose` names what the roots belong to, for the message. */
export function unwrapRoot(roots: WrappedRoot[], fileKey: MasterKey, path: string, whose = 'database'): Buffer {
  const root = roots.find(({ fingerprint }) => fingerprint === fileKey.fingerprint);
  if (root) return fileKey.unwrap(root.wrapped);
  throw new PosternError(
    'masterKey',
    `The master key in ${path} is not this ${whose}'s. Set POSTERN_MASTER_KEY_FILE to the key whose fingerprint is ` +
      `${roots.map(({ fingerprint }) => fingerprint).join(' or ')}.`,
  );
}

export interface Rotation {
  fingerprint: string;
  path: string;
  /** Where the old key now is. Earlier backups need it. */
  oldPath: string;
}

/**
 * Replaces the key file, or with `newPath` changes to the key in that file, which is made if it is missing. Both keys
 * work until the file is in place, so a crash on any line leaves an installation that starts.
 */
export async function rotateKey(database: Database, settings: Settings, newPath?: string): Promise<Rotation> {
  let rotation: Rotation | undefined;
  await exclusively(database, 'rotate key', async () => {
    const path = await realpath(masterKeyPath(settings));
    const oldKey = await loadMasterKey(path, { mayCreate: false });
    const secret = unwrapRoot(await listRoots(database), oldKey, path);
    const draft = newPath ?? `${path}.new`;
    const newKey = await loadMasterKey(draft, { mayCreate: true });
    if (newKey.fingerprint === oldKey.fingerprint) throw new PosternError('masterKey', `${draft} is the key in use.`);

    await addRoot(database, newKey, secret);
    const oldPath = newPath ? path : `${path}.${oldKey.fingerprint}`;
    if (!newPath) {
      await rm(oldPath, { force: true });
      await link(path, oldPath);
      await rename(draft, path);
      await syncFolder(dirname(path));
    }
    await database`delete from root_keys where fingerprint <> ${newKey.fingerprint}`;
    rotation = { fingerprint: newKey.fingerprint, path: newPath ?? path, oldPath };
  });
  if (!rotation) throw new PosternError('inProgress', 'Another rotation is running.');
  return rotation;
}
