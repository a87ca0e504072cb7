/** Runs a request's method calls in order (RFC 8620 §3.3), whichever transport brought it. */
import type { Identified } from '@postern/directory';
import { describeError, errorCode, isOutage, type Log } from '@postern/platform';
import type { Api } from '../api.ts';
import { LIMITS } from '../limits.ts';
import { MethodError } from './errors.ts';
import type { Call } from './method.ts';
import type { Invocation, JmapRequest } from './parse-request.ts';
import { Results } from './results.ts';
import { sessionStateOf } from './session.ts';
import type { JsonObject } from './values.ts';

/** The Response object, as JSON text. A call that fails becomes an error response, and the next one runs. */
export async function runRequest(api: Api, user: Identified, request: JmapRequest): Promise<string> {
  const sessionState = await sessionStateOf(api, user);
  const createdIds = new Map(request.createdIds);
  const knownStates: Call['knownStates'] = new Map();
  const results = new Results();

  async function invoke([name, args, callId]: Invocation, { isImplicit }: { isImplicit: boolean }): Promise<void> {
    const implied: Invocation[] = [];
    const thenCall = (next: string, nextArgs: JsonObject) => void implied.push([next, nextArgs, callId]);
    const responses: [name: string, response: object][] = [];
    const thenRespond = (next: string, response: object) => void responses.push([next, response]);
    const call: Call = { api, user, using: request.using, createdIds, knownStates, thenCall, thenRespond };
    try {
      const found = api.registry.find(name);
      if (!found) throw new MethodError('unknownMethod', 'This server has no such method.');
      if (!isImplicit && !request.using.includes(found.uri)) {
        throw new MethodError('unknownMethod', `${name} needs ${found.uri} in "using".`);
      }
      if (results.bytes > LIMITS.responseBytes) {
        throw new MethodError('requestTooLarge', 'The response is full. Make this call in another request.');
      }
      results.add(name, await found.method(call, results.resolveReferences(args)), callId);
    } catch (error) {
      knownStates.clear(); // After a stateMismatch, the client needs the state that it did not know.
      return results.add('error', methodErrorOf(error, name, api.log).toJSON(), callId);
    }
    for (const [next, response] of responses) results.add(next, response, callId);
    for (const next of implied) await invoke(next, { isImplicit: true });
  }

  for (const invocation of request.methodCalls) await invoke(invocation, { isImplicit: false });
  return results.format({ sessionState, createdIds: request.createdIds ? Object.fromEntries(createdIds) : undefined });
}

function methodErrorOf(err: unknown, method: string, log: Log): MethodError {
  if (err instanceof MethodError) return err;
  if (errorCode(err) === 'noSuchAccount') return new MethodError('accountNotFound', 'There is no such account.');
  if (errorCode(err) === 'badQuery') return new MethodError('invalidArguments', describeError(err));
  if (errorCode(err) === 'searchUnavailable') return new MethodError('serverUnavailable', describeError(err));
  if (isOutage(err)) {
    log.warn({ err, method }, 'a JMAP call met a store that is unavailable');
    return new MethodError('serverUnavailable', 'A store is unavailable. Try again shortly.');
  }
  log.error({ err, method }, 'a JMAP call failed');
  return new MethodError('serverFail', "The call failed. The cause is in the server's log.");
}
