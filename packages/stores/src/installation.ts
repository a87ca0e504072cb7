/** A database, its master key and its blob store only make sense together. These checks keep them so. */
import { MissingObject, type ObjectStore } from '@postern/blobs';
import {
  type Database,
  describeError,
  isOutage,
  loadMasterKey,
  type MasterKey,
  masterKeyPath,
  migrate,
  PosternError,
  type Settings,
  theRow,
  transact,
} from '@postern/platform';
import { MAIN_SCHEMAS, SHARD_SCHEMAS } from './schemas.ts';

export const FIRST_DOMAIN = 'example.test';
const OLDEST_POSTGRES = 15;

interface Parts {
  database: Database;
  objects: ObjectStore;
}

/** Checks and migrates the database, and returns the master key that goes with it. */
export async function prepareDatabase(database: Database, settings: Settings): Promise<MasterKey> {
  await checkDurable(database);
  await migrate(database, [...MAIN_SCHEMAS, ...SHARD_SCHEMAS]);

  const path = masterKeyPath(settings);
  const masterKey = await loadMasterKey(path, { mayCreate: (await database`select from installation`).length === 0 });
  await database`
    with first as (insert into installation (key_fingerprint) values (${masterKey.fingerprint}) on conflict do nothing returning 1)
    insert into domains (name) select ${FIRST_DOMAIN} from first`;
  if ((await database`select from installation where key_fingerprint = ${masterKey.fingerprint}`).length === 0) {
    const cure = 'Set POSTERN_MASTER_KEY_FILE to the key that the mail was stored with.';
    throw new PosternError('masterKey', `The master key in ${path} is not this database's. ${cure}`);
  }
  return masterKey;
}

/** Refuses a blob store other than the one that holds this database's mail. The first start marks it. */
export async function checkInstallation({ database, objects }: Parts): Promise<void> {
  try {
    await objects.prepare();
    await transact(database, async (sql) => {
      const { id, blobStore } = theRow(
        await sql<{ id: string; blobStore: string | null }[]>`select id, blob_store from installation for update`,
      );
      if (await isMarked(objects, id)) return;
      if (blobStore === null) return mark(objects, id);
      throw new PosternError(
        'wrongBlobStore',
        `This database's mail is in another blob store (${blobStore}). Set POSTERN_S3_URL and POSTERN_DATA_DIR as they ` +
          'were. To change stores, run `postern store move` with the old settings.',
      );
    });
    await database`update installation set blob_store = ${objects.location}`;
  } catch (error) {
    if (!isOutage(error) || objects.location === 'files') throw error;
    throw new PosternError(
      'badSetting',
      `${describeError(error)}. Check POSTERN_S3_URL: its host, key, secret and bucket.`,
    );
  }
}

/** Copies every object to another store, which then becomes the installation's. It may be run again if interrupted. */
export async function moveObjects(parts: Parts, target: ObjectStore): Promise<number> {
  const { database, objects } = parts;
  await checkInstallation(parts);
  const { id } = theRow(await database<{ id: string }[]>`select id from installation`);
  await target.prepare();
  if (target.location === objects.location && (await isMarked(target, id))) {
    throw new PosternError('sameBlobStore', 'The mail is already in that store.');
  }
  let count = 0;
  for (const folder of ['blobs', 'spool']) {
    for await (const { name } of objects.list(folder)) {
      await target.delete(name);
      await target.put(name, [await objects.get(name)]);
      count++;
    }
  }
  await mark(target, id);
  await database`update installation set blob_store = ${target.location}`;
  await objects.delete(markerOf(id));
  return count;
}

/** Rejects unless both stores answer. */
export async function probeStores({ database, objects }: Parts): Promise<void> {
  const { id } = theRow(await database<{ id: string }[]>`select id from installation`);
  await objects.get(markerOf(id));
}

async function checkDurable(database: Database): Promise<void> {
  const reading = database<{ version: number; encoding: string; unsafe: string | null }[]>`
    select
      current_setting('server_version_num')::int / 10000 as version,
      current_setting('server_encoding') as encoding,
      (select min(name) from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'off') as unsafe`;
  const { version, encoding, unsafe } = theRow(
    await reading.catch((error: unknown) => {
      throw unusable(`cannot be reached (${describeError(error)}). Start it, or correct the URL`);
    }),
  );
  if (unsafe !== null) throw unusable(`has ${unsafe} off, and would lose mail in a crash. Turn it on`);
  if (version < OLDEST_POSTGRES) throw unusable(`is PostgreSQL ${version}. Use ${OLDEST_POSTGRES} or newer`);
  if (encoding !== 'UTF8') throw unusable(`has the encoding ${encoding}. Create it with UTF8`);
}

function unusable(fault: string): PosternError {
  return new PosternError('unusableDatabase', `The database (POSTERN_DATABASE_URL) ${fault}.`);
}

function markerOf(id: string): string {
  return `installation/${id}`;
}

async function mark(objects: ObjectStore, id: string): Promise<void> {
  await objects.delete(markerOf(id));
  await objects.put(markerOf(id), [Buffer.from(id)]);
}

async function isMarked(objects: ObjectStore, id: string): Promise<boolean> {
  try {
    await objects.get(markerOf(id));
    return true;
  } catch (error) {
    if (error instanceof MissingObject) return false;
    throw error;
  }
}
