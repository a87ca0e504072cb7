/** Push by server-sent events (RFC 8620 §7.3). */
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Login } from '@postern/directory';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { authenticate, userOf } from '../http/authenticate.ts';
import { beginEventStream, releaseParser } from '../http/event-stream.ts';
import { perUserLimit, whenOver } from '../http/per-user-limit.ts';
import { Problem } from '../http/problem.ts';
import { describeIssues } from '../jmap/errors.ts';
import { EVENTS_TICKET } from '../jmap/session.ts';
import { isObject } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import type { StateUpdate } from './compare-states.ts';
import { type Follower, followStates } from './follow-states.ts';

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

    const stream = new StateStream(reply, query, request.headers['last-event-id']?.toString());
    // The headers go out with the first update: a client that sees them can rely on hearing of every later change.
    const stopFollowing = await followStates(api, userOf(request), stream);
    if (!reply.raw.headersSent) throw new Problem(503, 'The stream could not be opened. Try again.');

    reply.hijack();
    open++;
    whenOver(request, reply, () => {
      open--;
      stopFollowing();
      stream.end();
    });
    releaseParser(reply.raw);
  });
}

/** A browser's EventSource cannot send an Authorization header, so the session puts a ticket in the URL. */
function ticketInUrl({ tickets, directory }: Api, { query }: FastifyRequest): Promise<Login> | undefined {
  if (!isObject(query) || typeof query.ticket !== 'string') return undefined;
  const claim = tickets.read(EVENTS_TICKET, query.ticket);
  return claim ? directory.logins.resume(claim.accountId, claim.credential) : Promise.resolve({ kind: 'wrong' });
}

/** It keeps nothing of Fastify's request or reply, because a server holds thousands of these for hours. */
class StateStream implements Follower {
  readonly types: string[] | null;
  readonly since: string | undefined;
  readonly #response: ServerResponse;
  readonly #headers: ReturnType<FastifyReply['getHeaders']>;
  readonly #endsAfterState: boolean;
  readonly #pingSeconds: number;
  #pings: NodeJS.Timeout | undefined;

  constructor(reply: FastifyReply, query: z.output<typeof querySchema>, since: string | undefined) {
    this.types = query.types;
    this.since = since;
    this.#response = reply.raw;
    this.#headers = reply.getHeaders();
    this.#endsAfterState = query.closeafter === 'state';
    this.#pingSeconds = query.ping;
  }

  tell({ change, cursor }: StateUpdate): Promise<unknown> | undefined {
    const response = this.#response;
    if (response.writableEnded) return undefined;
    if (!response.headersSent) this.#begin();
    // An id alone is no event, but a browser that reconnects sends it back, and so misses nothing.
    const event = change ? `event: state\ndata: ${JSON.stringify(change)}\n` : '';
    const hasRoom = response.write(`${event}id: ${cursor}\n\n`);
    this.#pings?.refresh();
    if (change && this.#endsAfterState) this.end();
    return hasRoom ? undefined : once(response, 'drain');
  }

  end(): void {
    clearInterval(this.#pings);
    if (this.#response.headersSent) this.#response.end();
  }

  #begin(): void {
    beginEventStream(this.#response, this.#headers);
    if (this.#pingSeconds > 0) this.#pings = setInterval(() => this.#ping(), this.#pingSeconds * 1000);
  }

  #ping(): void {
    if (this.#response.writableLength > 0) return;
    this.#response.write(`event: ping\ndata: {"interval":${this.#pingSeconds}}\n\n`);
  }
}
