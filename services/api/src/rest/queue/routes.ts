/** The operator's view of the queue, as `postern queue` gives it. */
import { QUEUE_ACTIONS, QUEUE_STATES, QueueDesk, summarizeDestinations } from '@postern/outbox';
import { z } from 'zod';
import { type Route, route } from '../route.ts';
import { instant, pageSize } from '../values.ts';
import { followEvents } from './follow-events.ts';

const text = z.string().max(1000);
const filters = {
  direction: text.optional().describe('inbound or outbound'),
  destination: text.optional().describe('A domain, an MX host, or "local"'),
  sender: text.optional().describe('An address, a domain, or "<>" for bounces'),
  state: text.optional().describe(`Some of ${QUEUE_STATES.join(', ')}, with commas`),
  olderThan: text.optional().describe('Such as 30m, 4h or 2d'),
  newerThan: text.optional(),
};

const recipient = z.object({
  address: z.string(),
  state: z.string(),
  attempts: z.int(),
  lastTryAt: instant.nullable(),
  nextTryAt: instant.nullable(),
  host: z.string().nullable(),
  tls: z.string().nullable(),
  status: z.string().nullable().describe('RFC 3463'),
  reply: z.string().nullable().describe("The remote's exact words, or ours"),
  holdReason: z.string().nullable(),
});

const message = z.object({
  queueId: z.string(),
  direction: z.enum(['inbound', 'outbound']),
  acceptedAt: instant,
  messageId: z.string().nullable(),
  from: z.string(),
  size: z.int(),
  to: z.array(z.string()).describe('The recipients that match'),
  state: z.string(),
  attempts: z.int(),
  nextTryAt: instant.nullable(),
  lastError: z.string().nullable(),
  recipients: z.array(recipient),
});

const listQueue = route({
  method: 'GET',
  path: '/v1/admin/queue',
  summary: 'List waiting mail, oldest first',
  needs: 'admin',
  query: { ...filters, limit: pageSize(100, 10_000) },
  response: z.object({
    messages: z.array(message),
    hasMore: z.boolean(),
    shardsDown: z.array(z.int()).optional().describe('Shards whose outgoing mail is not listed'),
  }),
  run: ({ api }, { query: { limit, ...query } }) => new QueueDesk(api.outbox).list(query, limit),
});

const showMessage = route({
  method: 'GET',
  path: '/v1/admin/queue/{id}',
  summary: "Read each recipient's state",
  needs: 'admin',
  params: { id: z.string() },
  response: message,
  errors: { 404: 'The message is not in the queue.' },
  run: ({ api }, { params }) => new QueueDesk(api.outbox).show(params.id),
});

const actOnQueue = route({
  method: 'POST',
  path: '/v1/admin/queue/actions',
  summary: 'Retry, hold, release, bounce or remove mail, by id or by filter',
  needs: 'admin',
  body: z.strictObject({
    action: z.enum(QUEUE_ACTIONS),
    ids: z.array(text).max(10_000).optional(),
    ...filters,
    all: z.boolean().optional().describe('Needed to act without ids or a filter'),
    dryRun: z.boolean().optional(),
    reason: text.optional(),
  }),
  response: z.object({
    messages: z.int(),
    recipients: z.int(),
    unbounceable: z
      .int()
      .describe('Inbound and forwarded messages that were not bounced, since their sender may be forged'),
    queueIds: z.array(z.string()).describe('The first hundred'),
  }),
  async run({ api }, { body }) {
    const { action, all, dryRun, reason, ...query } = body;
    return new QueueDesk(api.outbox).act(action, query, { all, dryRun, reason });
  },
});

const destination = z.object({
  destination: z.string(),
  scheduled: z.int(),
  queued: z.int(),
  sending: z.int(),
  deferred: z.int(),
  held: z.int(),
  oldestAt: instant,
  host: z.string().nullable(),
  concurrency: z.int().nullable(),
  pausedUntil: instant.nullable(),
  lastError: z.string().nullable(),
});

const listDestinations = route({
  method: 'GET',
  path: '/v1/admin/destinations',
  summary: 'Count waiting recipients by destination, most first',
  needs: 'admin',
  query: { limit: pageSize(100, 1000) },
  response: z.object({ destinations: z.array(destination) }),
  run: async ({ api }, { query }) => ({ destinations: await summarizeDestinations(api.outbox.parts, query.limit) }),
});

export const QUEUE_ROUTES: Route[] = [listQueue, showMessage, actOnQueue, listDestinations, followEvents];
