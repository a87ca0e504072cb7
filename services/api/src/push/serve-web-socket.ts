/**
 * Requests and push on one WebSocket (RFC 8887 §4.3). Messages are answered in order, and the next is not read until
 * the last answer has left, so a client that floods or stalls holds little memory.
 */
import { on } from 'node:events';
import type { Identified } from '@postern/directory';
import { withinDeadline } from '@postern/platform';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { problemOf } from '../http/problem.ts';
import { describeIssues, limitError, requestError } from '../jmap/errors.ts';
import { parseJson, parseRequest } from '../jmap/parse-request.ts';
import { runRequest } from '../jmap/run-request.ts';
import { isObject, orDefault, strings } from '../jmap/values.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import type { StateUpdate } from './compare-states.ts';
import { type Ending, followStates } from './follow-states.ts';

/** Proxies close a connection that is silent for a minute. */
const PING_MS = 30_000;
/** The codes are those of RFC 6455 §7.4.1. */
const UNSUPPORTED_DATA = 1003;
const CLOSINGS: Record<Ending, [code: number, reason: string]> = {
  draining: [1001, ''],
  loggedOut: [1008, 'The credentials are no longer valid.'],
  failed: [1011, 'Push failed. Connect again.'],
};

const envelope = z.discriminatedUnion('@type', [
  z.object({ '@type': z.literal('Request'), id: z.string().nullish() }),
  z.object({
    '@type': z.literal('WebSocketPushEnable'),
    dataTypes: orDefault<string[] | null>(strings, null),
    pushState: z.string().nullish(),
  }),
  z.object({ '@type': z.literal('WebSocketPushDisable') }),
]);

/** Resolves when the socket is closed or the server drains. */
export async function serveWebSocket(api: Api, user: Identified, socket: WebSocket): Promise<void> {
  let stopPushing = () => {};
  const send = (text: string) => new Promise<unknown>((resolve) => socket.send(text, resolve));
  const end = (why: Ending) => socket.close(...CLOSINGS[why]);

  function tell({ change, cursor }: StateUpdate): Promise<unknown> | undefined {
    return change ? send(JSON.stringify({ ...change, pushState: cursor })) : undefined;
  }

  async function answer(bytes: Buffer): Promise<unknown> {
    let requestId: string | undefined;
    try {
      const json = parseJson(bytes);
      if (isObject(json) && typeof json.id === 'string') requestId = json.id;
      if (bytes.length > CORE_LIMITS.maxSizeRequest) throw limitError('maxSizeRequest');
      const { data: message, error } = envelope.safeParse(json);
      if (error) throw requestError('notRequest', describeIssues(error));

      if (message['@type'] !== 'Request') stopPushing();
      if (message['@type'] === 'WebSocketPushEnable') {
        const since = message.pushState ?? undefined;
        stopPushing = await followStates(api, user, { types: message.dataTypes, since, tell, end });
      }
      if (message['@type'] !== 'Request') return undefined;

      const resuming = api.directory.logins.resume(user.account.id, user.credential);
      const login = await withinDeadline('directory', LIMITS.readMs, resuming);
      if (login.kind !== 'ok') return end('loggedOut');
      const response = await runRequest(api, login, parseRequest(api, json));
      return await send(`${JSON.stringify({ '@type': 'Response', requestId }).slice(0, -1)},${response.slice(1)}`);
    } catch (error) {
      return send(JSON.stringify({ '@type': 'RequestError', requestId, ...problemOf(error, api.log).toJSON() }));
    }
  }

  const pings = setInterval(() => socket.ping(), PING_MS);
  socket.on('error', (err) => api.log.debug({ err }, 'a WebSocket broke the protocol'));
  try {
    const options = { signal: api.draining, close: ['close'], highWaterMark: 1 };
    for await (const [bytes, isBinary] of on(socket, 'message', options) as AsyncIterable<[Buffer, boolean]>) {
      if (isBinary) socket.close(UNSUPPORTED_DATA, 'Send JSON in text frames.');
      else await answer(bytes);
    }
  } catch {
    // Either the server drains, or the socket has failed and is closing already.
    socket.resume();
    end('draining');
  } finally {
    clearInterval(pings);
    stopPushing();
  }
}
