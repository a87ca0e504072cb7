/** What every /queryChanges has in common (RFC 8620 §5.6), and the query states that it starts from. */
import { type AccountReader, type HistoryEntry, historySince, stateOf } from '@postern/mailstore';
import { z } from 'zod';
import { MethodError } from './errors.ts';
import { type AccountCall, accountMethod, type Method, readState, resolveId } from './method.ts';
import { listingArguments, pageOf, queryArguments, queryResponse } from './standard-query.ts';
import { id, orDefault, unsignedInt } from './values.ts';

/** Ends the state of a list that was read while the account changed, and so may be somewhat newer than the state. */
const OR_LATER = '+';

export const queryChangesArguments = {
  ...listingArguments,
  sinceQueryState: z.string(),
  maxChanges: orDefault(unsignedInt, Infinity),
  upToId: id.nullish(),
};

type Parsed<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

/** The state of a list that was read after the state `before`, and before this call. */
export async function queryStateOf(reader: AccountReader, type: string, before: string): Promise<string> {
  return stateOf(await reader.state(), type) === before ? before : before + OR_LATER;
}

/** A state from before any list that is read from now on, and no older than this request has seen. */
export function freshState(call: AccountCall, type: string): Promise<string> {
  call.knownStates.delete(call.account.id);
  return readState(call, type);
}

/** What has happened to a type since a query state. */
export async function entriesSince(reader: AccountReader, type: string, queryState: string) {
  const mayHaveCreated = queryState.endsWith(OR_LATER);
  const entries = await historySince(reader, type, mayHaveCreated ? queryState.slice(0, -1) : queryState);
  if (!entries) throw new MethodError('cannotCalculateChanges', 'That state is unknown or too old. Query afresh.');
  return { entries, mayHaveCreated };
}

export function queryChangesResponse(
  args: Parsed<typeof queryChangesArguments>,
  newQueryState: string,
  { removed, added, total }: { removed: string[]; added: { id: string; index: number }[]; total: number | undefined },
): object {
  if (removed.length + added.length > args.maxChanges) {
    throw new MethodError('tooManyChanges', 'There are more changes than maxChanges.');
  }
  return { oldQueryState: args.sinceQueryState, newQueryState, removed, added, ...(args.calculateTotal && { total }) };
}

interface ShortList<Shape extends z.ZodRawShape> {
  type: string;
  /** Beyond the standard ones. */
  arguments: Shape;
  formatId(accountId: number, objectId: number): string;
  /** All that match, in order. */
  list(call: AccountCall, args: Parsed<typeof listingArguments> & Parsed<Shape>): Promise<number[]>;
  /** Those whose places may have changed. By default, the objects of the entries. */
  moved?(call: AccountCall, args: Parsed<Shape>, entries: HistoryEntry[]): Promise<number[]>;
}

/** /query and /queryChanges for a type whose records are few enough to be listed whole. */
export function shortListMethods<Shape extends z.ZodRawShape>(source: ShortList<Shape>): Record<string, Method> {
  const { type } = source;
  const own = z.object(source.arguments);
  const idsOf = ({ account }: AccountCall, ids: number[]) => ids.map((each) => source.formatId(account.id, each));
  const loosely: z.ZodRawShape = source.arguments;

  const query = accountMethod({
    arguments: { ...loosely, ...queryArguments },
    needs: 'read',
    async run(call, args) {
      const before = await readState(call, type);
      const ids = idsOf(call, await source.list(call, { ...args, ...own.parse(args) }));
      const page = pageOf(ids, { ...args, anchor: args.anchor && resolveId(call, args.anchor) });
      const queryState = await queryStateOf(call.reader, type, before);
      return queryResponse(args, page, { queryState, canCalculateChanges: true });
    },
  });

  const queryChanges = accountMethod({
    arguments: { ...loosely, ...queryChangesArguments },
    needs: 'read',
    async run(call, args) {
      const before = await freshState(call, type);
      const ids = idsOf(call, await source.list(call, { ...args, ...own.parse(args) }));
      const { entries, mayHaveCreated } = await entriesSince(call.reader, type, args.sinceQueryState);
      const movedIds =
        (await source.moved?.(call, own.parse(args), entries)) ?? entries.map(({ objectId }) => objectId);
      const moved = new Set(idsOf(call, movedIds));
      const created = new Set(
        idsOf(
          call,
          entries.flatMap(({ action, objectId }) => (action === 'created' ? objectId : [])),
        ),
      );
      return queryChangesResponse(args, await queryStateOf(call.reader, type, before), {
        removed: [...(mayHaveCreated ? moved : moved.difference(created))],
        added: ids.flatMap((each, index) => (moved.has(each) ? { id: each, index } : [])),
        total: ids.length,
      });
    },
  });
  return { [`${type}/query`]: query, [`${type}/queryChanges`]: queryChanges };
}
