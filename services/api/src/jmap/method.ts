/** What a method is, and what it is given. */
import type { Account, Identified } from '@postern/directory';
import { type AccountReader, type AccountState, stateOf } from '@postern/mailstore';
import { type Query, withinDeadline } from '@postern/platform';
import { z } from 'zod';
import { type Access, findAccess } from '../access.ts';
import type { Api } from '../api.ts';
import { LIMITS } from '../limits.ts';
import { describeIssues, MethodError } from './errors.ts';
import { id, type JsonObject } from './values.ts';

export interface Call {
  api: Api;
  user: Identified;
  /** The capabilities that the request names. */
  using: string[];
  /** From creation ids to the ids of what this request has created so far. */
  createdIds: Map<string, string>;
  /** By account: the states that this request has read, until it writes or learns of later ones. */
  knownStates: Map<number, AccountState>;
  /** Runs another method after this one, if this one succeeds. Its response gets the same call id (RFC 8620 §5.4). */
  thenCall(name: string, args: JsonObject): void;
  /** The same, for a method whose work this one has already done. */
  thenRespond(name: string, response: object): void;
}

export interface AccountCall extends Call, Access {
  reader: AccountReader;
}

/** Resolves with the arguments of its response, or throws a `MethodError`. */
export type Method = (call: Call, args: JsonObject) => Promise<object>;

type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape, z.core.$strict>>;

interface AccountMethod<Shape extends z.ZodRawShape> {
  /** All but `accountId`. Any other argument is refused. */
  arguments: Shape;
  needs: 'read' | 'write';
  /** The response, without `accountId`. */
  run(call: AccountCall, args: Arguments<Shape>): Promise<object>;
}

const accountArgument = z.object({ accountId: id });

/** A method that works on one account. It runs only with valid arguments, and only if the user has access. */
export function accountMethod<Shape extends z.ZodRawShape>(method: AccountMethod<Shape>): Method {
  const schema = z.strictObject(method.arguments);
  return async (call, given) => {
    const { accountId } = parseArguments(accountArgument, given);
    const accountCall = await openAccount(call, accountId, method.needs);
    const { accountId: _, ...rest } = given;
    const args = parseArguments(schema, rest);
    const run = () => method.run(accountCall, args);
    // A write is waited for: an error would promise the client that nothing has changed.
    const response = await (method.needs === 'read'
      ? withinDeadline('mailstore', LIMITS.readMs, accountCall.reader.follow(run))
      : run());
    if (method.needs === 'write') call.knownStates.clear();
    return { accountId, ...response };
  };
}

export async function openAccount(call: Call, accountId: string, needs: 'read' | 'write'): Promise<AccountCall> {
  const access = await findAccess(call.api, call.user, accountId);
  if (!access) throw new MethodError('accountNotFound', 'There is no such account.');
  if (needs === 'write' && access.isReadOnly) throw new MethodError('accountReadOnly', 'The account is read-only.');
  if (needs === 'write') await call.api.mailstore.locate(access.account);
  return { ...call, ...access, reader: call.api.mailstore.reader(access.account) };
}

/** The other account of a /copy. */
export async function openSourceAccount(call: Call, accountId: string): Promise<AccountCall> {
  const access = await findAccess(call.api, call.user, accountId);
  if (!access) throw new MethodError('fromAccountNotFound', 'There is no such account to copy from.');
  await call.api.mailstore.locate(access.account);
  return openAccount(call, accountId, 'read');
}

/** To be read before the data: a client that syncs from it may then hear of a change twice, but cannot miss one. */
export async function readState({ account, reader, knownStates }: AccountCall, type: string): Promise<string> {
  const state = knownStates.get(account.id) ?? (await reader.state());
  knownStates.set(account.id, state);
  return stateOf(state, type);
}

/** Runs one of the reader's queries so that `readState` then needs no round trip of its own. */
export async function withState<Row extends object>(call: AccountCall, query: Query<Row>): Promise<Row[]> {
  if (call.knownStates.has(call.account.id)) return query;
  const [state, rows] = await call.reader.stateAnd(query);
  call.knownStates.set(call.account.id, state);
  return rows;
}

export function parseArguments<T>(schema: z.ZodType<T>, args: unknown): T {
  const result = schema.safeParse(args);
  if (!result.success) throw new MethodError('invalidArguments', describeIssues(result.error));
  return result.data;
}

/** The id that `#creationId` stands for. Anything else is returned as it is. */
export function resolveId({ createdIds }: Pick<Call, 'createdIds'>, given: string): string {
  return (given.startsWith('#') ? createdIds.get(given.slice(1)) : undefined) ?? given;
}

/** What a client's id names in the call's account, by one of the mailstore's id formats. */
export function parseId<T>(
  call: Pick<Call, 'createdIds'> & { account: Account },
  format: { parse(accountId: number, id: string): T | null },
  given: string,
): T | null {
  return format.parse(call.account.id, resolveId(call, given));
}
