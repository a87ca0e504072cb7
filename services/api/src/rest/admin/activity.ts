/** What the trace tells an operator: the timeline of a message, and the flow of all. */
import { Activity, type Trace } from '@postern/trace';
import { z } from 'zod';
import { route } from '../route.ts';
import { instant, pageSize } from '../values.ts';

const PERIODS = { hour: { minutes: 1, count: 60 }, day: { minutes: 30, count: 48 } };
const activities = new WeakMap<Trace, Activity>();

const text = z.string().optional();
const event = z.object({
  at: instant,
  kind: z.string(),
  queueId: text,
  messageId: text,
  from: text,
  to: z.array(z.string()).optional(),
  client: text,
  detail: text,
});

const interval = z.object({
  start: instant,
  accepted: z.int(),
  delivered: z.int(),
  sent: z.int(),
  refused: z.int(),
  deferred: z.int(),
  bounced: z.int(),
  medianDelayMs: z.int().nullable(),
  p95DelayMs: z.int().nullable(),
});

export const traceMessages = route({
  method: 'GET',
  path: '/v1/admin/trace',
  summary: 'Tell the stories of the newest messages with a queue id, Message-ID or address, oldest event first',
  needs: 'admin',
  query: { q: z.string().max(1000), limit: pageSize(20, 200) },
  response: z.object({ events: z.array(event) }),
  async run({ api }, { query: { q, limit } }) {
    const events = await api.trace.find([q], limit);
    return { events: events.map(({ at, accountIds: _, ...rest }) => ({ ...rest, at: new Date(at).toISOString() })) };
  },
});

export const getActivity = route({
  method: 'GET',
  path: '/v1/admin/activity',
  summary: 'Count messages and their delay, by the minute for an hour or by the half hour for a day',
  needs: 'admin',
  query: { period: z.enum(['hour', 'day']).default('hour') },
  response: z.object({ intervals: z.array(interval) }),
  async run({ api: { trace } }, { query }) {
    const activity = activities.getOrInsertComputed(trace, () => new Activity(trace));
    const { minutes, count } = PERIODS[query.period];
    const intervals = await activity.intervals(minutes, count);
    return { intervals: intervals.map((each) => ({ ...each, start: new Date(each.start).toISOString() })) };
  },
});
