import { once } from 'node:events';
import { followTrace } from '@postern/trace';
import { beginEventStream } from '../../http/event-stream.ts';
import { route } from '../route.ts';

const PING_MS = 15_000;

export const followEvents = route({
  method: 'GET',
  path: '/v1/admin/events',
  summary: 'Follow what happens to mail',
  description: 'Server-sent events, each a step of the trace as JSON. The stream ends when the login does.',
  needs: 'admin',
  produces: 'text/event-stream',
  async run({ api, user, reply }) {
    const ended = new AbortController();
    const signal = AbortSignal.any([ended.signal, api.draining]);
    const response = reply.raw.once('close', () => ended.abort());
    if (response.destroyed) ended.abort();
    const events = await followTrace(api.outbox.parts.database, signal);

    reply.hijack();
    beginEventStream(response, reply.getHeaders());
    response.write(': following\n\n');

    async function checkLogin(): Promise<void> {
      const login = await api.directory.logins.resume(user.account.id, user.credential).catch(() => undefined);
      if (login?.kind !== 'ok' || !login.account.isAdmin) ended.abort();
    }
    const stopWatching = api.directory.onChange(() => setImmediate(() => void checkLogin()));
    const pings = setInterval(() => {
      response.write(': ping\n\n');
      void checkLogin();
    }, PING_MS);
    try {
      for await (const event of events) {
        if (signal.aborted) break;
        const data = JSON.stringify({ ...event, at: new Date(event.at).toISOString() });
        if (!response.write(`data: ${data}\n\n`)) await once(response, 'drain', { signal });
      }
    } catch (err) {
      if (!signal.aborted) api.log.warn({ err }, 'an event stream failed');
    } finally {
      clearInterval(pings);
      stopWatching();
      response.end();
    }
  },
});
