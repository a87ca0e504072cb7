/** What pages on other origins may do: everything if they are listed in POSTERN_CORS_ORIGINS, and else nothing. */
import type { Settings } from '@postern/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Problem, sendProblem } from './problem.ts';
import { wantsWebSocket } from './web-server.ts';

const PREFLIGHT_SECONDS = 7200;
const EXPOSED = 'accept-ranges, content-disposition, content-range, etag, location, retry-after, www-authenticate';

/** Sets the CORS headers of any response. True if it has also answered: a preflight, or a request that is refused. */
export function answerCrossOrigin(settings: Settings, request: FastifyRequest, reply: FastifyReply): boolean {
  const { method, headers } = request;
  const { origin } = headers;
  if (settings.corsOrigins.length > 0) addVary(reply, 'origin');
  if (origin === undefined) return false;

  if (!settings.corsOrigins.includes(origin)) {
    if (isOwnPage(settings, request, origin) || isHarmless(request)) return false;
    void sendProblem(reply, new Problem(403, 'The origin of this page is not listed in POSTERN_CORS_ORIGINS.'));
    return true;
  }

  void reply.headers({
    'access-control-allow-origin': origin,
    'access-control-allow-credentials': 'true',
    'access-control-expose-headers': EXPOSED,
  });
  if (method !== 'OPTIONS') return false;
  void reply
    .status(204)
    .headers({
      'access-control-allow-methods': 'GET, HEAD, POST, PUT, PATCH, DELETE',
      'access-control-allow-headers': headers['access-control-request-headers'] ?? 'authorization, content-type',
      'access-control-max-age': PREFLIGHT_SECONDS,
    })
    .send();
  return true;
}

export function addVary(reply: FastifyReply, names: string): FastifyReply {
  return reply.header('vary', [reply.getHeader('vary') ?? [], names].flat().join(', '));
}

function isOwnPage({ publicUrl }: Settings, { headers }: FastifyRequest, origin: string): boolean {
  if (headers['sec-fetch-site'] === 'same-origin') return true;
  return URL.parse(origin)?.host === headers.host || origin === new URL(publicUrl).origin;
}

/**
 * A browser adds a cookie or a remembered password to any page's request, and lets it write or open a WebSocket without
 * a preflight. It never adds a token, and keeps the answer to a plain GET from the page.
 */
function isHarmless({ method, headers, raw }: FastifyRequest): boolean {
  if (/^bearer /i.test(headers.authorization ?? '')) return true;
  return (method === 'GET' || method === 'HEAD') && !wantsWebSocket(raw);
}
