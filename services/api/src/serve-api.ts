/** Puts the API together. Each group of routes is a function in `ROUTES`, with a Fastify scope of its own. */
import { setMaxListeners } from 'node:events';
import type { Running } from '@postern/platform';
import { WebPush } from '@postern/push';
import { Targets } from '@postern/targets';
import { fastify, type FastifyInstance } from 'fastify';
import type { Api, ApiDeps } from './api.ts';
import { downloadRoute } from './blobs/download-route.ts';
import { uploadRoute } from './blobs/upload-route.ts';
import { CAPABILITIES } from './capabilities.ts';
import { discoveryRoutes } from './discovery/discovery-routes.ts';
import { mtaStsRoute } from './http/mta-sts-route.ts';
import { compress } from './http/compress.ts';
import { answerCrossOrigin } from './http/cross-origin.ts';
import { answerProbe } from './http/probes.ts';
import { Problem, problemOf, sendProblem } from './http/problem.ts';
import { Tickets } from './http/tickets.ts';
import { WebServer } from './http/web-server.ts';
import { Registry } from './jmap/registry.ts';
import { requestRoute } from './jmap/request-route.ts';
import { sessionRoute } from './jmap/session.ts';
import { eventSourceRoute } from './push/event-source-route.ts';
import { startPushSender } from './push/push-sender.ts';
import { webSocketRoute } from './push/web-socket-route.ts';
import { serveRest } from './rest/serve-rest.ts';
import { pageRoutes } from './webmail/page-routes.ts';
import { signInRoutes } from './webmail/sign-in-routes.ts';

const ROUTES: ((app: FastifyInstance, api: Api) => void)[] = [
  sessionRoute,
  requestRoute,
  uploadRoute,
  downloadRoute,
  eventSourceRoute,
  webSocketRoute,
  serveRest,
  mtaStsRoute,
  discoveryRoutes,
  pageRoutes,
  signInRoutes,
];

export async function serveApi(deps: ApiDeps): Promise<Running> {
  const { settings, log, metrics, masterKey } = deps;
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const api: Api = {
    ...deps,
    registry: new Registry(CAPABILITIES, metrics),
    tickets: new Tickets(masterKey),
    targets: new Targets(deps),
    webPush: new WebPush(deps),
    subscriptionChanges: new EventTarget(),
    loginWatches: new Map(),
    draining: stopping.signal,
  };

  const web = new WebServer(deps);
  const app = fastify({
    serverFactory: (route) =>
      web.server.on('request', (request, response) => {
        if (!answerProbe(deps, request, response)) route(request, response);
      }),
    trustProxy: settings.trustedProxies.length > 0 && settings.trustedProxies,
    routerOptions: { maxParamLength: 1024 },
    frameworkErrors(error, request, reply) {
      if (!answerCrossOrigin(settings, request, reply)) void sendProblem(reply, problemOf(error, log));
    },
  });
  app.addHook('onRequest', (request, reply, goOn) => {
    if (!answerCrossOrigin(settings, request, reply)) goOn();
  });
  app.addHook('onSend', compress);
  app.setErrorHandler((error, _, reply) => sendProblem(reply, problemOf(error, log)));
  app.setNotFoundHandler((_, reply) =>
    sendProblem(reply, new Problem(404, 'There is nothing here. JMAP starts at /.well-known/jmap.')),
  );
  for (const addRoutes of ROUTES) void app.register(async (scope) => addRoutes(scope, api));

  await app.ready();
  await web.listen();
  const pushSender = startPushSender(api);
  return {
    async close() {
      stopping.abort();
      for (const watch of api.loginWatches.values()) watch.end('draining');
      await Promise.all([web.close(), pushSender.close()]);
      await app.close();
    },
  };
}
