/** What every /set has in common (RFC 8620 §5.3): one transaction, in which each record succeeds or fails alone. */
import { type AccountWriter, Refusal, stateOf } from '@postern/mailstore';
import { z } from 'zod';
import { CORE_LIMITS } from '../limits.ts';
import { invalidProperties, MethodError, SetError } from './errors.ts';
import { type AccountCall, resolveId } from './method.ts';
import { entriesOf, isObject, type JsonObject, orDefault, strings } from './values.ts';

const records = orDefault(entriesOf(isObject, 'objects'), []);

export const setArguments = {
  ifInState: z.string().nullish(),
  create: records,
  update: records,
  destroy: orDefault(strings, []),
};

export type SetArguments = z.output<z.ZodObject<typeof setArguments>>;

type Eventually<T> = T | Promise<T>;

/**
 * Changes the records of one type. To refuse one, throw a `SetError` or let the mailstore's `Refusal` pass, before
 * anything has changed. An operation that is left out is `forbidden`.
 */
export interface Editor {
  /** Gives the new record's id, and whatever else the client did not send. */
  create?(record: JsonObject, creationId: string): Eventually<JsonObject & { id: string }>;
  /** May correct the new records, before anything is updated. */
  afterCreating?(created: Record<string, JsonObject & { id: string }>): Promise<void>;
  /** Gives what changed beyond the patch, if anything. */
  update?(id: string, patch: JsonObject): Eventually<JsonObject | null>;
  destroy?(id: string): Eventually<void>;
  /** Records of a lower rank are destroyed first. */
  destroyRank?(id: string): number;
  /** Runs last, in the same transaction, and may add to the outcomes. */
  finish?(outcomes: SetOutcomes): Eventually<void>;
}

interface SetOutcomes {
  created: Record<string, JsonObject & { id: string }> | null;
  updated: Record<string, JsonObject | null> | null;
  destroyed: string[] | null;
  notCreated: Record<string, object> | null;
  notUpdated: Record<string, object> | null;
  notDestroyed: Record<string, object> | null;
}

export type SetResponse = SetOutcomes & { oldState: string; newState: string };

/**
 * `openEditor` runs with the account locked, and again if the transaction is retried: do slow work before calling this.
 * It is given a call that knows the creation ids of this /set as they come about.
 */
export async function standardSet(
  call: AccountCall,
  type: string,
  args: SetArguments,
  openEditor: (writer: AccountWriter, call: AccountCall) => Eventually<Editor>,
): Promise<SetResponse> {
  checkSetSize(args);
  const response = await call.api.mailstore.write(call.account, (writer) =>
    setWithin(call, writer, type, args, openEditor),
  );
  for (const [creationId, { id }] of Object.entries(response.created ?? {})) call.createdIds.set(creationId, id);
  return response;
}

/** A /set in a transaction that is already open. */
export async function setWithin(
  call: AccountCall,
  writer: AccountWriter,
  type: string,
  args: SetArguments,
  openEditor: (writer: AccountWriter, call: AccountCall) => Eventually<Editor>,
): Promise<SetResponse> {
  const oldState = stateOf(writer.state, type);
  if ((args.ifInState ?? oldState) !== oldState) throw new MethodError('stateMismatch', 'The state has changed.');

  const attempt = { ...call, createdIds: new Map(call.createdIds) };
  const editor = await openEditor(writer, attempt);
  const outcomes = await applyAll(attempt, editor, args);
  await editor.finish?.(outcomes);
  return { oldState, newState: stateOf(writer.state, type), ...outcomes };
}

export function checkSetSize({ create, update, destroy }: SetArguments): void {
  checkRecordCount(create.length + update.length + destroy.length);
}

export function checkRecordCount(count: number): void {
  if (count <= CORE_LIMITS.maxObjectsInSet) return;
  throw new MethodError('requestTooLarge', `A call can change ${CORE_LIMITS.maxObjectsInSet} records.`);
}

async function applyAll(call: AccountCall, editor: Editor, args: SetArguments): Promise<SetOutcomes> {
  const creations = await applyEach(inCreationOrder(args.create), async (creationId, record) => {
    if (!editor.create) throw forbidden('created');
    const created = await editor.create(record, creationId);
    call.createdIds.set(creationId, created.id);
    return created;
  });

  if (creations.done && editor.afterCreating) {
    await editor.afterCreating(creations.done);
    for (const [creationId, { id }] of Object.entries(creations.done)) call.createdIds.set(creationId, id);
  }

  const patches = args.update.map(([id, patch]): [string, JsonObject] => [resolveId(call, id), patch]);
  const updates = await applyEach(patches, (id, patch) => {
    if (!editor.update) throw forbidden('updated');
    return editor.update(id, patch);
  });

  const doomed = [...new Set(args.destroy.map((id) => resolveId(call, id)))];
  const ranked = doomed.map((id): [string, number] => [id, editor.destroyRank?.(id) ?? 0]);
  const destructions = await applyEach(
    ranked.sort(([, a], [, b]) => a - b),
    (id) => {
      if (!editor.destroy) throw forbidden('destroyed');
      return editor.destroy(id);
    },
  );

  return {
    created: creations.done,
    updated: updates.done,
    destroyed: destructions.done && Object.keys(destructions.done),
    notCreated: creations.refused,
    notUpdated: updates.refused,
    notDestroyed: destructions.refused,
  };
}

/** Applies to one record after another, and sorts them into those done and those refused. */
export async function applyEach<Given, Result>(
  entries: [string, Given][],
  apply: (id: string, given: Given) => Eventually<Result>,
) {
  const done = new Map<string, Result>();
  const refused = new Map<string, object>();
  for (const [id, given] of entries) {
    try {
      done.set(id, await apply(id, given));
    } catch (error) {
      refused.set(id, setErrorOf(error).toJSON());
    }
  }
  return {
    done: done.size > 0 ? Object.fromEntries(done) : null,
    refused: refused.size > 0 ? Object.fromEntries(refused) : null,
  };
}

/** Each record after those that its properties name by creation id. In a cycle, the references fail to resolve. */
function inCreationOrder(create: [string, JsonObject][]): [string, JsonObject][] {
  const waiting = new Map(create);
  const ordered: [string, JsonObject][] = [];
  const path: [string, JsonObject][] = [];
  const isWaiting = (value: unknown): value is string =>
    typeof value === 'string' && value.startsWith('#') && waiting.has(value.slice(1));
  const visit = (creationId: string) => {
    path.push([creationId, waiting.get(creationId) ?? {}]);
    waiting.delete(creationId);
  };

  for (const creationId of waiting.keys()) {
    visit(creationId);
    for (let last = path.at(-1); last; last = path.at(-1)) {
      const needed = Object.values(last[1]).find(isWaiting);
      if (needed) visit(needed.slice(1));
      else ordered.push(...path.splice(-1));
    }
  }
  return ordered;
}

/** Any other failure goes on, and undoes the whole call. */
function setErrorOf(error: unknown): SetError {
  if (error instanceof SetError) return error;
  if (!(error instanceof Refusal)) throw error;
  if (error.code === 'invalidProperties' && error.property) return invalidProperties([error.property], error.message);
  return new SetError(error.code, error.message);
}

function forbidden(what: string): SetError {
  return new SetError('forbidden', `Records of this type cannot be ${what}.`);
}
