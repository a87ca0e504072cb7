/** The handshake of JMAP over WebSocket (RFC 8887 §4.2). It passes the same hooks as any other request. */
import type { Login } from '@postern/directory';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { perUserLimit } from '../http/per-user-limit.ts';
import { Problem } from '../http/problem.ts';
import { wantsWebSocket } from '../http/web-server.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { serveWebSocket } from './serve-web-socket.ts';

export const WEB_SOCKET_PATH = '/jmap/ws';
const TOKEN_PREFIX = 'bearer.';

export function webSocketRoute(app: FastifyInstance, api: Api): void {
  const tooMany = () => new Problem(429, `A user can have ${LIMITS.eventStreamsPerUser} WebSockets open.`);
  const onRequest = [authenticate(api, tokenAsProtocol), perUserLimit(LIMITS.eventStreamsPerUser, tooMany)];

  app.get(WEB_SOCKET_PATH, { onRequest, exposeHeadRoute: false }, async (request, reply) => {
    if (!wantsWebSocket(request.raw)) {
      throw new Problem(426, 'This is a WebSocket endpoint.', { headers: { upgrade: 'websocket' } });
    }
    if (!protocolsOf(request).includes('jmap')) throw new Problem(400, 'Ask for the WebSocket subprotocol "jmap".');

    const { WebSocketServer } = await import('ws');
    // A request that is a little too large is still read, so that it can be answered with the limit's name.
    const maxPayload = CORE_LIMITS.maxSizeRequest * 1.25;
    const handshake = new WebSocketServer({ noServer: true, maxPayload, handleProtocols: () => 'jmap' });
    reply.hijack();
    handshake.handleUpgrade(request.raw, request.raw.socket, Buffer.alloc(0), (socket) => {
      void serveWebSocket(api, userOf(request), socket);
    });
  });
}

/** A browser's WebSocket cannot send an Authorization header, but it can offer `bearer.TOKEN` beside `jmap`. */
function tokenAsProtocol({ directory }: Api, request: FastifyRequest): Promise<Login> | undefined {
  const offered = protocolsOf(request).find((protocol) => protocol.startsWith(TOKEN_PREFIX));
  return offered === undefined ? undefined : directory.logins.withToken(offered.slice(TOKEN_PREFIX.length), request.ip);
}

function protocolsOf({ headers }: FastifyRequest): string[] {
  return headers['sec-websocket-protocol']?.split(/[ ,]+/) ?? [];
}
