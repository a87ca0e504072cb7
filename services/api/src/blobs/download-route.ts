/** Downloads (RFC 8620 §6.2). The bytes are a stranger's, so nothing served here may run as our origin. */
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { findAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { requestedRange } from '../http/byte-range.ts';
import { addVary } from '../http/cross-origin.ts';
import { Problem } from '../http/problem.ts';
import { type OpenBlob, openBlob, sliceBlob } from './open-blob.ts';

const OPAQUE = 'application/octet-stream';
const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+( *;[ -~]*)?$/;
const SCRIPT_TYPE = /(java|ecma|j|live)script/i;

interface Download {
  Params: { accountId: string; blobId: string; '*': string };
  Querystring: { type?: unknown };
}

export function downloadRoute(app: FastifyInstance, api: Api): void {
  const path = '/jmap/download/:accountId/:blobId/*';
  app.get<Download>(path, { onRequest: authenticate(api) }, async (request, reply) => {
    const { accountId, blobId, '*': name } = request.params;
    const access = await findAccess(api, userOf(request), accountId);
    const blob = access && (await openBlob(api, access, blobId));
    if (!blob) throw new Problem(404, 'There is no such blob.');
    return sendBlob(reply, blob, { name, type: request.query.type });
  });
}

export async function sendBlob(reply: FastifyReply, blob: OpenBlob, file: { name: string; type: unknown }) {
  // A blob never changes, so any constant will do as its tag.
  const etag = `"${blob.size}"`;
  const range = requestedRange(reply.request, blob.size, etag);
  const sent = range ? sliceBlob(blob, range.start, range.end - range.start) : blob;
  // Read before any header is set, so that a store's failure can still be answered as one.
  const content = sent.read();
  const first = await content.next();
  async function* body(): AsyncGenerator<Buffer> {
    if (!first.done) yield first.value;
    yield* content;
  }

  if (range) void reply.status(206).header('content-range', `bytes ${range.start}-${range.end - 1}/${blob.size}`);
  return addVary(reply, 'authorization, cookie')
    .headers({
      'content-type': safeType(file.type),
      'content-length': sent.size,
      'content-disposition': attachmentNamed(file.name),
      'content-security-policy': "sandbox; default-src 'none'",
      'x-content-type-options': 'nosniff',
      'cache-control': 'private, immutable, max-age=31536000',
      'accept-ranges': 'bytes',
      etag,
    })
    .send(Readable.from(body(), { objectMode: false }));
}

/** A script element heeds no disposition or policy, but with `nosniff` it does heed the type. */
function safeType(given: unknown): string {
  // Some clients fill the template without escaping, which turns the + of image/svg+xml into a space.
  const type = typeof given === 'string' ? given.replace(/^([^ ;]+) (?=\w)/, '$1+') : '';
  return MEDIA_TYPE.test(type) && !SCRIPT_TYPE.test(type) ? type : OPAQUE;
}

/** RFC 6266: an ASCII name for old clients, and the true one for the rest. */
function attachmentNamed(given: string): string {
  const name = given.slice(0, 255).toWellFormed();
  const plain = name.replace(/[^ -~]|["\\/%]/gu, '_');
  if (plain === name) return `attachment; filename="${plain}"`;
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`;
}
