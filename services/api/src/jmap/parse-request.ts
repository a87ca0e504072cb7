/** From bytes to a Request object (RFC 8620 §3.3), or to the request-level error that says why not. */
import { describeError } from '@postern/platform';
import { z } from 'zod';
import type { Api } from '../api.ts';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { describeIssues, limitError, requestError } from './errors.ts';
import { entriesOf, isObject, type JsonObject, listOf, strings } from './values.ts';

export type Invocation = [name: string, args: JsonObject, callId: string];
export type JmapRequest = z.output<typeof schema>;

const utf8 = new TextDecoder('utf-8', { fatal: true });

const schema = z.object({
  using: strings,
  methodCalls: listOf(isInvocation, '[name, arguments, call id]'),
  createdIds: entriesOf((value) => typeof value === 'string', 'ids').nullish(),
});

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw requestError('notJSON', describeError(error));
  }
}

export function parseRequest({ registry }: Api, json: unknown): JmapRequest {
  if (isDeeperThan(json, LIMITS.jsonDepth)) {
    throw requestError('notRequest', `The request is nested more than ${LIMITS.jsonDepth} deep.`);
  }
  const { data: request, error } = schema.safeParse(json);
  if (error) throw requestError('notRequest', describeIssues(error));

  const unknown = request.using.find((uri) => !registry.has(uri));
  if (unknown !== undefined) {
    throw requestError('unknownCapability', `This server does not have the capability ${unknown.slice(0, 200)}.`);
  }
  if (request.methodCalls.length > CORE_LIMITS.maxCallsInRequest) throw limitError('maxCallsInRequest');
  return request;
}

function isInvocation(value: unknown): value is Invocation {
  if (!Array.isArray(value) || value.length !== 3) return false;
  return typeof value[0] === 'string' && isObject(value[1]) && typeof value[2] === 'string';
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(child, depth - 1));
}
