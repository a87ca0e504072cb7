/** An upload that arrives in pieces. Each piece is an upload of its own, so any node can take the next, and it expires. */
import { PosternError, type Schema, theRow } from '@postern/platform';
import type { Mailstore } from './mailstore.ts';
import type { AccountRef } from './model.ts';
import { UPLOAD_LIMITS } from './uploads.ts';

const MAX_PIECES = 1000;
/** For one user in one account. Past it, the oldest are forgotten. */
const MAX_KEPT = 200;

export const resumableUploadsSchema: Schema = {
  name: 'resumable uploads',
  steps: [
    `
    create table resumable_uploads (
      account_id  bigint not null,
      id          bigint not null,
      uploader_id bigint not null,
      expires_at  bigint not null,
      upload_id   bigint,           -- of the whole, once all has arrived
      size        int not null,
      received    int not null,
      pieces      json not null,    -- ids of uploads
      primary key (account_id, id)
    );
    `,
  ],
};

export interface ResumableUpload {
  id: number;
  size: number;
  received: number;
  pieces: number[];
  uploadId: number | null;
}

/** Those of one user in one account. */
export class ResumableUploads {
  readonly #mailstore: Mailstore;
  readonly #account: AccountRef;
  readonly #uploaderId: number;

  constructor(mailstore: Mailstore, account: AccountRef, uploaderId: number) {
    this.#mailstore = mailstore;
    this.#account = account;
    this.#uploaderId = uploaderId;
  }

  start(size: number): Promise<ResumableUpload> {
    return this.#mailstore.write(this.#account, async (writer) => {
      const { sql, accountId } = writer;
      await sql`
        delete from resumable_uploads where account_id = ${accountId} and id = any(array(
          select id from resumable_uploads where account_id = ${accountId} and uploader_id = ${this.#uploaderId}
          order by id desc offset ${MAX_KEPT}))`;
      const rows = await sql<ResumableUpload[]>`
        insert into resumable_uploads (account_id, id, uploader_id, expires_at, size, received, pieces)
        values (${accountId}, ${writer.nextId()}, ${this.#uploaderId}, ${Date.now() + UPLOAD_LIMITS.lifetimeMs}, ${size}, 0, '[]')
        returning *`;
      return theRow(rows);
    });
  }

  async find(id: number): Promise<ResumableUpload | undefined> {
    const [found] = await this.#reader().sql<ResumableUpload[]>`
      select * from resumable_uploads
      where account_id = ${this.#account.id} and id = ${id} and uploader_id = ${this.#uploaderId} and expires_at > ${Date.now()}`;
    return found;
  }

  /** Undefined if another request has added to the upload meanwhile. The caller keeps `content` within its size. */
  async append(upload: ResumableUpload, content: AsyncIterable<Buffer>): Promise<ResumableUpload | undefined> {
    if (upload.pieces.length >= MAX_PIECES)
      throw new PosternError('tooManyPieces', `An upload can have ${MAX_PIECES} pieces.`);
    const piece = await this.#mailstore.uploads.add(this.#account, this.#uploaderId, content);
    if (piece.size === 0) return upload;
    const [appended] = await this.#mailstore.write(
      this.#account,
      ({ sql }) => sql<ResumableUpload[]>`
      update resumable_uploads
      set received = received + ${piece.size}, pieces = ${JSON.stringify([...upload.pieces, piece.id])}::text::json
      where account_id = ${this.#account.id} and id = ${upload.id} and received = ${upload.received}
      returning *`,
    );
    return appended;
  }

  /** Joins the pieces, if all have arrived and that has not been done. */
  async finish(upload: ResumableUpload): Promise<ResumableUpload> {
    if (upload.uploadId !== null || upload.received < upload.size) return upload;
    const whole = await this.#mailstore.uploads.add(this.#account, this.#uploaderId, this.#read(upload.pieces));
    const rows = await this.#mailstore.write(
      this.#account,
      ({ sql }) => sql<ResumableUpload[]>`
      update resumable_uploads set upload_id = coalesce(upload_id, ${whole.id})
      where account_id = ${this.#account.id} and id = ${upload.id} returning *`,
    );
    return rows[0] ?? { ...upload, uploadId: whole.id };
  }

  async *#read(pieces: number[]): AsyncGenerator<Buffer> {
    for (const id of pieces) {
      const piece = await this.#mailstore.uploads.find(this.#account, this.#uploaderId, id);
      if (!piece) throw new PosternError('notFound', 'The start of the upload made room for newer ones. Begin again.');
      yield* this.#reader().streamBlob(piece.blob);
    }
  }

  #reader() {
    return this.#mailstore.reader(this.#account);
  }
}
