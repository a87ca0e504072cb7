/** The durable half of the queue: each batch is an encrypted object, and a row that holds its key and envelopes. */
import { randomBytes } from 'node:crypto';
import type { ObjectStore } from '@postern/blobs';
import {
  awaitReplicas,
  type Database,
  isHeld,
  json,
  type MasterKey,
  seal,
  type Sql,
  unsealInPlace,
} from '@postern/platform';
import { type Entry, type Envelope, newQueueId } from './entry.ts';

export interface Spool {
  database: Database;
  objects: ObjectStore;
  masterKey: MasterKey;
}

export type BatchState = 'queued' | 'deferred' | 'parked';

export interface Batch {
  id: string;
  state: BatchState;
  attempts: number;
  crashes: number;
  dueAt: Date;
  waitsFor: number[] | null;
  key: Buffer;
  sizes: number[];
  envelopes: Envelope[];
  lastError: string | null;
}

const FOLDER = 'spool';
/** Each key seals one object. */
const NONCE = Buffer.alloc(12);
/** A new batch has its job. Only if it is still there after this long does the sweep look at it. */
const FIRST_SWEEP_MS = 2000;
const ORPHAN_AGE_MS = 3_600_000;

/** Writes the bytes. The batch exists only once `insertBatch` has committed. */
export async function writeBatch({ objects, masterKey }: Spool, entries: Entry[]): Promise<Batch> {
  const id = newQueueId();
  const key = randomBytes(32);
  const contents = entries.map(({ content }) => content);
  await objects.put(`${FOLDER}/${id}`, seal(key, NONCE, contents));
  return {
    id,
    state: 'queued',
    attempts: 0,
    crashes: 0,
    dueAt: new Date(Date.now() + FIRST_SWEEP_MS),
    waitsFor: null,
    key: masterKey.wrap(key),
    sizes: contents.map(({ length }) => length),
    envelopes: entries.map(({ envelope }) => envelope),
    lastError: null,
  };
}

export async function insertBatch(
  sql: Sql,
  { id, state, attempts, crashes, dueAt, waitsFor, key, sizes, envelopes, lastError }: Batch,
): Promise<void> {
  await sql`
    insert into queue_batches (id, state, attempts, crashes, due_at, waits_for, key, sizes, envelopes, last_error)
    values (${id}, ${state}, ${attempts}, ${crashes}, ${dueAt}, ${waitsFor}::int[], ${key},
      ${sizes}::int[], ${json(sql, envelopes)}, ${lastError})`;
}

export async function readEntries(
  { objects, masterKey }: Spool,
  { id, key, sizes, envelopes }: Batch,
): Promise<Entry[]> {
  const bytes = unsealInPlace(masterKey.unwrap(key), NONCE, await objects.get(`${FOLDER}/${id}`));
  let offset = 0;
  return envelopes.map((envelope, index) => ({
    envelope,
    content: bytes.subarray(offset, (offset += sizes[index] ?? 0)),
  }));
}

/** The hold under which no batch's bytes are deleted. */
export const SPOOL_HOLD = 'spool';

/** The finished batches that a backup may still be copying, by database. */
const postponed = new WeakMap<Database, string[]>();

/** For batches whose rows are gone. What has to wait for a backup is deleted by a later call. */
export async function deleteBytes({ database, objects }: Spool, batchIds: string[]): Promise<void> {
  const ids = [...(postponed.get(database) ?? []), ...batchIds];
  if (ids.length === 0) return;
  postponed.delete(database);
  if (await isHeld(database, SPOOL_HOLD)) postponed.set(database, [...ids, ...(postponed.get(database) ?? [])]);
  else await Promise.all(ids.map((id) => objects.delete(`${FOLDER}/${id}`)));
}

/** The names of the objects that the queue needs. */
export async function listSpooled(sql: Sql): Promise<string[]> {
  return (await sql<{ id: string }[]>`select id from queue_batches`).map(({ id }) => `${FOLDER}/${id}`);
}

/** An object is written before its row and deleted after it, so a row that was there throughout must have one. */
export async function findLostBatches({ database, objects }: Spool): Promise<Set<string>> {
  const unseen = new Set(await listSpooled(database));
  for await (const { name } of objects.list(FOLDER)) unseen.delete(name);
  const lost = (await listSpooled(database)).filter((name) => unseen.has(name));
  return new Set(lost.map((name) => name.slice(FOLDER.length + 1)));
}

/** The queue ids of the messages that were accepted before a time and are still here, as parked ones may be. */
export async function listQueuedBefore(sql: Sql, time: number): Promise<string[]> {
  const queueIds: string[] = [];
  for await (const batches of sql<Pick<Batch, 'envelopes'>[]>`select envelopes from queue_batches`.cursor(200)) {
    const old = batches.flatMap(({ envelopes }) => envelopes.filter(({ receivedAt }) => receivedAt < time));
    queueIds.push(...old.map(({ queueId }) => queueId));
  }
  return queueIds;
}

/** Deletes objects whose row was never committed, or was deleted just before a crash. Without it they are unreadable. */
export async function deleteOrphans(spool: Spool): Promise<void> {
  for await (const { name, writtenAt } of spool.objects.list(FOLDER)) {
    if (Date.now() - writtenAt.getTime() < ORPHAN_AGE_MS) continue;
    const id = name.slice(FOLDER.length + 1);
    const rows = await spool.database`select from queue_batches where id = ${id}`;
    if (rows.length > 0) continue;
    await awaitReplicas(spool.database);
    await deleteBytes(spool, [id]);
  }
}

export function sizeOf({ sizes }: Batch): number {
  return sizes.reduce((sum, size) => sum + size, 0);
}
