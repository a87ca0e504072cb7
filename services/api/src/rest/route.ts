/**
 * What a route of /v1 is. Its schemas check the request, type its code and make its part of the OpenAPI document. To
 * refuse, throw a `Problem`, or let a `Refusal` of the mailstore or the directory pass.
 */
import type { Identified } from '@postern/directory';
import type { AccountReader } from '@postern/mailstore';
import { canonicalAddress, withinDeadline } from '@postern/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type Access, listAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { type Scheme, userOf } from '../http/authenticate.ts';
import { Problem } from '../http/problem.ts';
import { LIMITS } from '../limits.ts';
import { parseInput } from './parse-input.ts';

interface HttpCall {
  api: Api;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** The account is the user's own, unless the route needs `read` or `write` and `?accountId=` names a shared one. */
export interface RestCall extends HttpCall, Access {
  user: Identified;
  reader: AccountReader;
}

interface Description<Params, Query, Body, Result> {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** As OpenAPI writes it, such as `/v1/threads/{id}` or `/v1/messages:send`. */
  path: string;
  summary: string;
  description?: string;
  params?: Params;
  /** Values arrive as strings: use `z.coerce` and `z.stringbool`. An empty value counts as absent. */
  query?: Query;
  /** Only for the document, with names in lower case. Read them from `request`. */
  headers?: z.ZodRawShape;
  /** JSON. */
  body?: Body;
  /** By default 1 MB. */
  maxBodyBytes?: number;
  /** The media type of a body that is not JSON. It is left unread in `request.raw`, and the route must bound it. */
  accepts?: string;
  /** JSON. Without this and `produces`, the status is 204. */
  response?: Result;
  /** The media type of an answer that the route sends itself, through `reply`. */
  produces?: string;
  status?: 200 | 201 | 202;
  /** What else the route answers, by status. */
  errors?: Record<number, string>;
}

interface Definition<Params extends z.ZodRawShape, Query extends z.ZodRawShape, Body, Result> extends Description<
  Params,
  Query,
  Body,
  Result
> {
  run(
    call: RestCall,
    input: { params: z.output<z.ZodObject<Params>>; query: z.output<z.ZodObject<Query>>; body: z.output<Body> },
  ): Promise<NoInfer<z.output<Result>>>;
}

/** Every path under /v1/admin needs `admin`, whatever its route says. */
type Need = 'login' | 'read' | 'write' | 'admin';

export interface Route extends Description<z.ZodRawShape, z.ZodRawShape, z.ZodType, z.ZodType> {
  needs: Need;
  /** Ways of logging in that count on this route only. */
  schemes?: Scheme[];
  answer(call: HttpCall): Promise<unknown>;
}

const accountQuery = {
  accountId: z.string().optional().describe('The id or address of an account that is shared with the user'),
};

/** A route that runs only for a user who has logged in, has access and has sent valid input. */
export function route<
  Params extends z.ZodRawShape,
  Query extends z.ZodRawShape,
  Body extends z.ZodType = z.ZodUndefined,
  Result extends z.ZodType = z.ZodUnknown,
>(definition: Definition<Params, Query, Body, Result> & { needs: Need; schemes?: Scheme[] }): Route {
  const needs = definition.path.startsWith('/v1/admin') ? 'admin' : definition.needs;
  const isOnAccount = needs === 'read' || needs === 'write';
  const readInput = inputReader(definition);
  const accountSchema = z.object(accountQuery);

  async function answer(call: HttpCall): Promise<unknown> {
    const user = userOf(call.request);
    const { accountId } = isOnAccount ? parseInput('query', accountSchema, call.request.query) : {};
    const access = await openAccount(call.api, user, accountId, needs);
    const reader = call.api.mailstore.reader(access.account);
    const input = readInput(call.request);
    const run = () => definition.run({ ...call, ...access, user, reader }, input);
    if (needs === 'read' && !definition.produces) return withinDeadline('mailstore', LIMITS.readMs, reader.follow(run));
    if (isOnAccount) await call.api.mailstore.locate(access.account);
    // A write is waited for: an error would promise the client that nothing has changed.
    return run();
  }
  return { ...definition, needs, query: { ...definition.query, ...(isOnAccount && accountQuery) }, answer };
}

function inputReader<Params extends z.ZodRawShape, Query extends z.ZodRawShape, Body extends z.ZodType>(
  described: Description<Params, Query, Body, unknown>,
) {
  const params = z.object(described.params);
  const query = z.object(described.query);
  return (request: FastifyRequest) => ({
    params: parseInput('path', params, request.params),
    query: parseInput('query', query, request.query),
    // Without a schema, the type of the body is its default, undefined.
    body: (described.body && parseInput('body', described.body, request.body ?? {})) as z.output<Body>,
  });
}

async function openAccount(api: Api, user: Identified, accountId: string | undefined, needs: Need): Promise<Access> {
  const accounts = await listAccess(api, user);
  const access = accounts.find((each) =>
    accountId === undefined
      ? each.isPersonal
      : each.accountId === accountId || each.account.address === canonicalAddress(accountId),
  );
  if (!access) throw new Problem(404, 'There is no such account.');
  if (needs === 'write' && access.isReadOnly) throw new Problem(403, 'The account is read-only.');
  return access;
}
