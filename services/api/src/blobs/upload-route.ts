/** Uploads (RFC 8620 §6.1). */
import type { IncomingMessage } from 'node:http';
import { repeatOnce } from '@postern/platform';
import type { FastifyInstance } from 'fastify';
import { findAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { perUserLimit } from '../http/per-user-limit.ts';
import { Problem } from '../http/problem.ts';
import { limitError } from '../jmap/errors.ts';
import { CORE_LIMITS } from '../limits.ts';
import { storeUpload } from './store-upload.ts';

const EXPIRY_INTERVAL_MS = 10 * 60_000;

export function uploadRoute(app: FastifyInstance, api: Api): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  const onRequest = [
    authenticate(api),
    perUserLimit(CORE_LIMITS.maxConcurrentUpload, () => limitError('maxConcurrentUpload', 429)),
  ];
  app.post<{ Params: { accountId: string } }>('/jmap/upload/:accountId', { onRequest }, async (request, reply) => {
    const { accountId } = request.params;
    const access = await findAccess(api, userOf(request), accountId);
    if (!access) throw new Problem(404, 'There is no such account.');
    if (access.isReadOnly) throw new Problem(403, 'The account is read-only.');

    const stored = await storeUpload(api, access, boundedBody(request.raw));
    void reply.status(201).header('cache-control', 'no-store');
    return { accountId, ...stored, type: request.headers['content-type'] || 'application/octet-stream' };
  });

  const expiry = repeatOnce({ ...api.outbox.parts, log: api.log }, 'expiring uploads', EXPIRY_INTERVAL_MS, () =>
    api.mailstore.uploads.expire(),
  );
  app.addHook('onClose', () => expiry.close());
}

/** The request's body, up to `maxSizeUpload`. What is left unread is dropped, so that the client can hear why. */
export async function* boundedBody(request: IncomingMessage): AsyncGenerator<Buffer> {
  const checkSize = (bytes: number) => {
    if (bytes > CORE_LIMITS.maxSizeUpload) throw limitError('maxSizeUpload', 413);
  };
  checkSize(Number(request.headers['content-length'] ?? 0));
  const chunks: AsyncIterable<Buffer> = request.iterator({ destroyOnReturn: false });
  let size = 0;
  try {
    for await (const chunk of chunks) {
      checkSize((size += chunk.length));
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(400, 'The upload was cut short.');
  } finally {
    request.resume();
  }
}
