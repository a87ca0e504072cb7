/** Serves the routes of /v1, and the OpenAPI document that describes them. */
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { perUserLimit } from '../http/per-user-limit.ts';
import { Problem } from '../http/problem.ts';
import { parseJson } from '../jmap/parse-request.ts';
import { baseUrlOf } from '../jmap/session.ts';
import { CORE_LIMITS } from '../limits.ts';
import { audited } from './audited.ts';
import { describeRoutes } from './openapi.ts';
import { screenInput } from './parse-input.ts';
import { problemOfRefusal } from './problem-of-refusal.ts';
import type { Route } from './route.ts';
import { ROUTES } from './routes.ts';

const MAX_BODY_BYTES = 2 ** 20;

export function serveRest(app: FastifyInstance, api: Api): void {
  app.removeAllContentTypeParsers();
  app.setErrorHandler((error) => {
    throw problemOfRefusal(error);
  });

  const most = CORE_LIMITS.maxConcurrentRequests;
  const limit = perUserLimit(most, () => new Problem(429, `A user can have ${most} requests open at once.`));
  function add(scope: FastifyInstance, route: Route): void {
    const login = [authenticate(api, ...(route.schemes ?? [])), limit];
    scope.route({
      method: route.method,
      url: route.path.replaceAll(':', '::').replace(/\{(\w+)\}/g, ':$1'),
      bodyLimit: route.maxBodyBytes ?? MAX_BODY_BYTES,
      onRequest: route.needs === 'admin' ? [...login, requireAdmin] : login,
      preValidation: screenInput,
      async handler(request, reply) {
        void reply.status(route.status ?? (route.response || route.produces ? 200 : 204));
        void reply.header('cache-control', 'no-store');
        const answer = () => route.answer({ api, request, reply });
        const isAudited = route.needs === 'admin' && route.method !== 'GET';
        const result = await (isAudited ? audited(api, request, answer) : answer());
        return route.produces ? reply : reply.send(route.response && result);
      },
    });
  }

  void app.register(async (scope) => {
    scope.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_: FastifyRequest, body: Buffer) =>
      body.length > 0 ? parseJson(body) : undefined,
    );
    for (const route of ROUTES) if (!route.accepts) add(scope, route);
  });
  void app.register(async (scope) => {
    scope.addContentTypeParser('*', (_request, _stream, done) => done(null));
    for (const route of ROUTES) if (route.accepts) add(scope, route);
  });

  app.all('/v1/*', async ({ method }) => {
    throw new Problem(404, `There is no such ${method} route. /v1/openapi.json lists them all.`);
  });

  let document: object | undefined;
  app.get('/v1/openapi.json', async (request) => {
    document ??= describeRoutes(ROUTES);
    return { ...document, servers: [{ url: baseUrlOf(api, request) }] };
  });
}

async function requireAdmin(request: FastifyRequest): Promise<void> {
  if (!userOf(request).account.isAdmin) throw new Problem(403, 'This is for administrators.');
}
