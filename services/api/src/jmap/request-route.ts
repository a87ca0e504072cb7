/** The API endpoint (RFC 8620 §3.1). */
import { errorCode } from '@postern/platform';
import type { FastifyInstance } from 'fastify';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { perUserLimit } from '../http/per-user-limit.ts';
import { CORE_LIMITS } from '../limits.ts';
import { limitError, requestError } from './errors.ts';
import { parseJson, parseRequest } from './parse-request.ts';
import { runRequest } from './run-request.ts';

const notJson = () => requestError('notJSON', 'The content type must be application/json.');

export function requestRoute(app: FastifyInstance, api: Api): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_, body, done) => done(null, body));
  app.setErrorHandler((error) => {
    if (errorCode(error) === 'FST_ERR_CTP_BODY_TOO_LARGE') throw limitError('maxSizeRequest');
    throw errorCode(error) === 'FST_ERR_CTP_INVALID_MEDIA_TYPE' ? notJson() : error;
  });

  const onRequest = [
    authenticate(api),
    perUserLimit(CORE_LIMITS.maxConcurrentRequests, () => limitError('maxConcurrentRequests', 429)),
  ];
  app.post('/jmap/api', { onRequest, bodyLimit: CORE_LIMITS.maxSizeRequest }, async (request, reply) => {
    if (!Buffer.isBuffer(request.body)) throw notJson();
    const response = await runRequest(api, userOf(request), parseRequest(api, parseJson(request.body)));
    void reply.type('application/json').header('cache-control', 'no-store');
    return response;
  });
}
