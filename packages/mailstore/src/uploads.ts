/** Bytes that a user has sent and that no email holds yet (RFC 8620 §6). They do not count against the mail quota. */
import { changeReferences, stageStream } from '@postern/blobs';
import { DAY_MS, type Schema, transact } from '@postern/platform';
import type { AccountWriter } from './account-writer.ts';
import type { Mailstore } from './mailstore.ts';
import type { AccountRef } from './model.ts';

export const UPLOAD_LIMITS = {
  /** Since the upload, or since a draft last used it. */
  lifetimeMs: DAY_MS,
  /** For one user in one account. Past either, the oldest uploads make room. */
  bytes: 2 ** 30,
  count: 2000,
};

const EXPIRY_BATCH = 1000;

export const uploadsSchema: Schema = {
  name: 'uploads',
  steps: [
    `
    create table uploads (
      account_id  bigint not null,
      id          bigint not null,
      uploader_id bigint not null,  -- nobody else can read it, even in a shared account
      expires_at  bigint not null,
      size        int not null,
      blob        bytea not null,
      primary key (account_id, id)
    );
    create index uploads_by_expiry on uploads (expires_at);
    `,
  ],
};

export interface Upload {
  id: number;
  size: number;
  /** SHA-256 in hex. Never shown to clients. */
  blob: string;
}

export class Uploads {
  readonly #mailstore: Mailstore;

  constructor(mailstore: Mailstore) {
    this.#mailstore = mailstore;
  }

  /** The caller bounds the size. If `content` throws, nothing is kept. */
  async add(
    account: AccountRef,
    uploaderId: number,
    content: AsyncIterable<Buffer> | Iterable<Buffer>,
  ): Promise<Upload> {
    const staged = await stageStream(this.#mailstore.shelf(account.shard), content);
    const { hash, size } = staged;
    return this.#mailstore.write(account, async (writer) => {
      await makeRoom(writer, uploaderId, size);
      const id = writer.nextId();
      await writer.sql`
        insert into uploads (account_id, id, uploader_id, expires_at, size, blob)
        values (${account.id}, ${id}, ${uploaderId}, ${expiry()}, ${size}, decode(${hash}, 'hex'))`;
      writer.takeBlob(staged);
      return { id, size, blob: hash };
    });
  }

  async find(account: AccountRef, uploaderId: number, id: number): Promise<Upload | undefined> {
    const [upload] = await this.#mailstore.shelf(account.shard).database<Upload[]>`
      select id, size, encode(blob, 'hex') as blob from uploads
      where account_id = ${account.id} and id = ${id} and uploader_id = ${uploaderId} and expires_at > ${Date.now()}`;
    return upload;
  }

  /** Starts their lifetimes again, since a client that saves a draft names the same uploads in each version. */
  async renew(account: AccountRef, ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    await this.#mailstore.shelf(account.shard).database`
      update uploads set expires_at = ${expiry()} where account_id = ${account.id} and id = any(${ids}::bigint[])`;
  }

  /** Removes those whose time is up. Any number of nodes may do so at once. */
  async expire(now = Date.now()): Promise<void> {
    await this.#mailstore.shards.onEach(async ({ database }) => {
      for (let count = EXPIRY_BATCH; count === EXPIRY_BATCH;) {
        count = await transact(database, async (sql) => {
          const gone = await sql<{ blob: string }[]>`
            delete from uploads where (account_id, id) in (
              select account_id, id from uploads where expires_at <= ${now}
              order by expires_at limit ${EXPIRY_BATCH} for update skip locked
            )
            returning encode(blob, 'hex') as blob`;
          const hashes = gone.map(({ blob }) => blob);
          await changeReferences(sql, [], hashes);
          return hashes.length;
        });
      }
    });
  }
}

async function makeRoom(writer: AccountWriter, uploaderId: number, size: number): Promise<void> {
  const { sql, accountId } = writer;
  const isUploaders = sql`account_id = ${accountId} and uploader_id = ${uploaderId}`;
  const gone = await sql<{ blob: string }[]>`
    delete from uploads where account_id = ${accountId} and id = any(array(
      select id from (
        select id, sum(size) over newer as bytes, count(*) over newer as count
        from uploads where ${isUploaders}
        window newer as (order by expires_at desc, id desc)
      ) ranked
      where bytes > ${UPLOAD_LIMITS.bytes - size} or count >= ${UPLOAD_LIMITS.count}
    ))
    returning encode(blob, 'hex') as blob`;
  for (const { blob } of gone) writer.dropBlob(blob);
}

function expiry(): number {
  return Date.now() + UPLOAD_LIMITS.lifetimeMs;
}
