/** Push by server-sent events (RFC 8620 §7.3). */
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Login } from '@postern/directory';
import { errorCode } from '@postern/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { perUserLimit, whenOver } from '../http/per-user-limit.ts';
import { Problem } from '../http/problem.ts';
import { describeIssues } from '../jmap/errors.ts';
import { EVENTS_TICKET } from '../jmap/session.ts';
import { isObject } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import type { StateUpdate } from './compare-states.ts';
import { followStates } from './follow-states.ts';

const MAX_PING_SECONDS = 3600;

const querySchema = z.object({
  types: z
    .string()
    .default('*')
    .transform((list) => (list === '*' ? null : list.split(/[\s,]+/))),
  closeafter: z.enum(['state', 'no']).default('no'),
  ping: z.coerce
    .number()
    .int()
    .min(0)
    .default(0)
    .transform((seconds) => Math.min(seconds, MAX_PING_SECONDS)),
});

export function eventSourceRoute(app: FastifyInstance, api: Api): void {
  const tooMany = () => new Problem(429, `A user can have ${LIMITS.eventStreamsPerUser} event streams open.`);
  const onRequest = [authenticate(api, ticketInUrl), perUserLimit(LIMITS.eventStreamsPerUser, tooMany)];
  let open = 0;
  api.metrics.gauge('jmap_event_streams', 'Open JMAP event streams', () => open);

  app.get('/jmap/events', { onRequest, exposeHeadRoute: false }, async (request, reply) => {
    const { data: query, error } = querySchema.safeParse(request.query);
    if (error) throw new Problem(400, describeIssues(error));

    const gone = new AbortController();
    whenOver(request, reply, () => gone.abort());
    const signal = AbortSignal.any([gone.signal, api.draining]);
    const since = request.headers['last-event-id']?.toString();
    const updates = followStates(api, userOf(request), { types: query.types, since, signal });
    // Awaited before the headers go out: a client that sees them can rely on hearing of every later change.
    const first = await updates.next();
    if (first.done) throw new Problem(503, 'The stream could not be opened. Try again.');

    for (const [name, value] of Object.entries(reply.getHeaders())) if (value) reply.raw.setHeader(name, value);
    reply.hijack();
    open++;
    try {
      await stream(reply.raw, first.value, updates, { ...query, signal });
    } catch (err) {
      if (!signal.aborted && errorCode(err) !== 'noSuchAccount') api.log.error({ err }, 'an event stream failed');
    } finally {
      open--;
      reply.raw.end();
      await updates.return(undefined);
    }
  });
}

/** A browser's EventSource cannot send an Authorization header, so the session puts a ticket in the URL. */
function ticketInUrl({ tickets, directory }: Api, { query }: FastifyRequest): Promise<Login> | undefined {
  if (!isObject(query) || typeof query.ticket !== 'string') return undefined;
  const claim = tickets.read(EVENTS_TICKET, query.ticket);
  return claim ? directory.logins.resume(claim.accountId, claim.credential) : Promise.resolve({ kind: 'wrong' });
}

async function stream(
  response: ServerResponse,
  first: StateUpdate,
  updates: AsyncIterator<StateUpdate>,
  { closeafter, ping, signal }: z.output<typeof querySchema> & { signal: AbortSignal },
): Promise<void> {
  response.setTimeout(0).writeHead(200, {
    'content-type': 'text/event-stream',
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no', // Tells nginx to pass each event on at once.
    connection: 'close',
  });
  const sendPing = () => response.writableNeedDrain || response.write(`event: ping\ndata: {"interval":${ping}}\n\n`);
  const pings = ping > 0 ? setInterval(sendPing, ping * 1000) : undefined;
  try {
    for (let next: IteratorResult<StateUpdate> = { value: first }; !next.done; next = await updates.next()) {
      const { change, cursor } = next.value;
      // An id alone is no event, but a browser that reconnects sends it back, and so misses nothing.
      const event = change ? `event: state\ndata: ${JSON.stringify(change)}\n` : '';
      if (!response.write(`${event}id: ${cursor}\n\n`)) await once(response, 'drain', { signal });
      if (change && closeafter === 'state') return;
      pings?.refresh();
    }
  } finally {
    clearInterval(pings);
  }
}
