/** A database, its master key and its blob store only make sense together. These checks keep them so. */
import { MissingObject, type ObjectStore } from '@postern/blobs';
import {
  type Database,
  describeError,
  isOutage,
  loadMasterKey,
  MasterKey,
  masterKeyPath,
  migrate,
  PosternError,
  type Settings,
  type Sql,
  theRow,
  transact,
} from '@postern/platform';
import { addRoot, listRoots, unwrapRoot } from './root-key.ts';
import { MAIN_SCHEMAS, SHARD_SCHEMAS } from './schemas.ts';

export const FIRST_DOMAIN = 'example.test';
const OLDEST_POSTGRES = 15;

interface Installation {
  id: string;
  blobStore: string | null;
  coldStore: string | null;
  isRestoring: boolean;
}

interface Parts {
  database: Database;
  objects: ObjectStore;
}

/** Checks and migrates the database, and returns the master key that goes with it. */
export async function prepareDatabase(database: Database, settings: Settings): Promise<MasterKey> {
  await checkDurable(database);
  const identity = await readShardIdentity(database);
  if (identity) {
    const cure = 'Set it to the main database, and list the shards in POSTERN_SHARD_URLS.';
    throw new PosternError('wrongShards', `POSTERN_DATABASE_URL leads to shard ${identity.shard}. ${cure}`);
  }
  if ((await database`select where to_regclass('unfinished_restore') is not null`).length > 0) throw restoreCutShort();
  await migrate(database, [...MAIN_SCHEMAS, ...SHARD_SCHEMAS]);

  const path = masterKeyPath(settings);
  const isNew = (await database`select from installation`).length === 0;
  const fileKey = await loadMasterKey(path, { mayCreate: isNew });
  if (isNew) await transact(database, (sql) => install(sql, fileKey));
  return new MasterKey(unwrapRoot(await listRoots(database), fileKey, path));
}

export async function readShardIdentity(sql: Sql): Promise<{ installation: string; shard: number } | undefined> {
  if ((await sql`select where to_regclass('shard_identity') is not null`).length === 0) return undefined;
  return (await sql<{ installation: string; shard: number }[]>`select installation, shard from shard_identity`)[0];
}

async function install(sql: Sql, fileKey: MasterKey): Promise<void> {
  const { count } = await sql`insert into installation default values on conflict do nothing`;
  if (count > 0) await Promise.all([addRoot(sql, fileKey), sql`insert into domains (name) values (${FIRST_DOMAIN})`]);
}

/** Refuses a blob store other than the one that holds this database's mail. The first start marks it. */
export async function checkInstallation({ database, objects }: Parts): Promise<void> {
  try {
    await objects.prepare();
    await transact(database, async (sql) => {
      const installation = theRow(await sql<Installation[]>`select * from installation for update`);
      const { id, blobStore, isRestoring } = installation;
      if (isRestoring) throw restoreCutShort();
      if (await isMarked(objects, id)) return checkColdStore(sql, installation, objects);
      if (blobStore === null) {
        await claimStore(objects, id);
        return checkColdStore(sql, installation, objects);
      }
      throw new PosternError(
        'wrongBlobStore',
        `This database's mail is in another blob store (${blobStore}). Set POSTERN_S3_URL and POSTERN_DATA_DIR as they ` +
          'were. To change stores, run `postern store move` with the old settings.',
      );
    });
    await database`update installation set blob_store = ${objects.location}`;
  } catch (error) {
    if (!isOutage(error) || (objects.location === 'files' && !objects.tiers)) throw error;
    throw new PosternError(
      'badSetting',
      `${describeError(error)}. Check POSTERN_S3_URL: its host, key, secret and bucket.`,
    );
  }
}

/** As `checkInstallation`, but a command may go on while its usual store is down, since nothing can be written there. */
export async function checkBlobStore(parts: Parts): Promise<void> {
  const { database, objects } = parts;
  const [usual] = await database<{ id: string }[]>`select id from installation where blob_store = ${objects.location}`;
  try {
    // The location alone does not tell one folder, or one host's bucket, from another.
    if (usual && (await isMarked(objects, usual.id))) return;
  } catch (error) {
    if (isOutage(error)) return;
    throw error;
  }
  await checkInstallation(parts);
}

/** Once a cold bucket has been used, it may hold the only copy of old mail. It need not answer for the server to start. */
async function checkColdStore(sql: Sql, { id, coldStore }: Installation, { tiers }: ObjectStore): Promise<void> {
  if (coldStore === (tiers?.cold.location ?? null)) return;
  if (coldStore !== null || !tiers) {
    const cure = 'Set POSTERN_COLD_S3_URL as it was.';
    throw new PosternError('wrongBlobStore', `This database's old mail is in the cold bucket ${coldStore}. ${cure}`);
  }
  await tiers.cold.prepare();
  await claimStore(tiers.cold, `${id}-cold`);
  await sql`update installation set cold_store = ${tiers.cold.location}`;
}

/** Garbage collection deletes the objects that its database does not know, so a store is never shared. */
export async function claimStore(objects: ObjectStore, id: string): Promise<void> {
  for await (const { name } of objects.list('installation')) {
    if (name === markerOf(id)) continue;
    throw new PosternError(
      'wrongBlobStore',
      `The blob store (${objects.location}) is already in use by another database, or for another purpose. Check ` +
        'POSTERN_DATABASE_URL, or use an empty folder, bucket or /prefix.',
    );
  }
  await objects.delete(markerOf(id));
  await objects.put(markerOf(id), [Buffer.from(id)]);
}

/** Copies every object to another store, which then becomes the installation's. It may be run again if interrupted. */
export async function moveObjects(parts: Parts, target: ObjectStore): Promise<number> {
  const { database } = parts;
  const objects = parts.objects.tiers?.hot ?? parts.objects;
  await checkInstallation(parts);
  const { id } = theRow(await database<{ id: string }[]>`select id from installation`);
  await target.prepare();
  if (target.location === objects.location && (await isMarked(target, id))) {
    throw new PosternError('sameBlobStore', 'The mail is already in that store.');
  }
  await claimStore(target, id);
  await target.delete(markerOf(id));
  let count = 0;
  for (const folder of ['blobs', 'spool']) {
    for await (const { name } of objects.list(folder)) {
      await target.delete(name);
      await target.put(name, [await objects.get(name)]);
      count++;
    }
  }
  await claimStore(target, id);
  await database`update installation set blob_store = ${target.location}`;
  await objects.delete(markerOf(id));
  return count;
}

/** Rejects unless both stores answer, and have room for mail. */
export async function probeStores({ database, objects }: Parts): Promise<void> {
  const { id } = theRow(await database<{ id: string }[]>`select id from installation`);
  await objects.get(markerOf(id));
  objects.checkRoomForMail?.();
}

export async function checkDurable(database: Database, setting = 'POSTERN_DATABASE_URL'): Promise<void> {
  const unusable = (fault: string) => new PosternError('unusableDatabase', `The database (${setting}) ${fault}.`);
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

function restoreCutShort(): PosternError {
  return new PosternError('restoring', 'A restore was cut short. Run `postern restore` again.');
}

export function markerOf(id: string): string {
  return `installation/${id}`;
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
