/**
 * Requests and push on one WebSocket (RFC 8887 §4.3). Messages are answered in order, and the next is not read until
 * the last answer has left, so a client that floods or stalls holds little memory.
 */
import { on } from 'node:events';
import type { Identified } from '@postern/directory';
import { errorCode, withinDeadline } from '@postern/platform';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { problemOf } from '../http/problem.ts';
import { describeIssues, limitError, requestError } from '../jmap/errors.ts';
import { parseJson, parseRequest } from '../jmap/parse-request.ts';
import { runRequest } from '../jmap/run-request.ts';
import { isObject, orDefault, strings } from '../jmap/values.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { followStates } from './follow-states.ts';

/** Proxies close a connection that is silent for a minute. */
const PING_MS = 30_000;
const CLOSE = { goingAway: 1001, unsupportedData: 1003, policyViolation: 1008, internalError: 1011 };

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
  let pushing = new AbortController();
  const send = (text: string) => new Promise<unknown>((resolve) => socket.send(text, resolve));
  const endLogin = () => socket.close(CLOSE.policyViolation, 'The credentials are no longer valid.');

  function fail(err: unknown): void {
    if (errorCode(err) !== 'noSuchAccount') api.log.warn({ err }, 'push on a WebSocket failed');
    socket.close(CLOSE.internalError, 'Push failed. Connect again.');
  }

  /** Resolves once no later change can be missed. */
  async function enablePush(types: string[] | null, since: string | undefined): Promise<void> {
    const { signal } = (pushing = new AbortController());
    const updates = followStates(api, user, { types, since, signal });
    const first = await updates.next();
    void (async () => {
      for (let next = first; !next.done; next = await updates.next()) {
        const { change, cursor } = next.value;
        if (change && !signal.aborted) await send(JSON.stringify({ ...change, pushState: cursor }));
      }
      if (!signal.aborted) endLogin();
    })().catch(fail);
  }

  async function answer(bytes: Buffer): Promise<unknown> {
    let requestId: string | undefined;
    try {
      const json = parseJson(bytes);
      if (isObject(json) && typeof json.id === 'string') requestId = json.id;
      if (bytes.length > CORE_LIMITS.maxSizeRequest) throw limitError('maxSizeRequest');
      const { data: message, error } = envelope.safeParse(json);
      if (error) throw requestError('notRequest', describeIssues(error));

      if (message['@type'] !== 'Request') pushing.abort();
      if (message['@type'] === 'WebSocketPushDisable') return undefined;
      if (message['@type'] === 'WebSocketPushEnable') {
        return await enablePush(message.dataTypes, message.pushState ?? undefined);
      }

      const resuming = api.directory.logins.resume(user.account.id, user.credential);
      const login = await withinDeadline('directory', LIMITS.readMs, resuming);
      if (login.kind !== 'ok') return endLogin();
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
      if (isBinary) socket.close(CLOSE.unsupportedData, 'Send JSON in text frames.');
      else await answer(bytes);
    }
  } catch {
    // Either the server drains, or the socket has failed and is closing already.
    socket.resume();
    socket.close(CLOSE.goingAway);
  } finally {
    clearInterval(pings);
    pushing.abort();
  }
}
