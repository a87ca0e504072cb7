/** Patching and checking the records of a /set (RFC 8620 §5.3). Faults are thrown as `SetError`s. */
import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { describeIssues, invalidProperties, SetError } from './errors.ts';
import { splitPointer } from './pointer.ts';
import { isObject, type JsonObject, ownValue } from './values.ts';

/** A patch as a tree: a token leads to a new value, or to the patches below it. */
type Branch = Map<string, Branch | { value: unknown }>;

const MAX_DEPTH = 16;

/**
 * The properties that a client may set, as they are after the patch; one that is reset with null takes the schema's
 * default. Any other property may be in the patch only with the value that it has. `respell` gives the record's own
 * spelling of a path that can be written in several ways.
 */
export function patchRecord<Shape extends z.ZodRawShape>(
  schema: z.ZodObject<Shape, z.core.$strict>,
  current: JsonObject,
  patch: JsonObject,
  respell: (path: string[]) => string[] = (path) => path,
) {
  const tree = treeOf(patch, respell);
  const patched = applyBranch(current, tree);
  const isSettable = (name: string) => Object.hasOwn(schema.shape, name);
  const isKept = (name: string) =>
    Object.hasOwn(current, name) && isDeepStrictEqual(ownValue(patched, name) ?? null, current[name]);

  const fixed = [...tree.keys()].filter((name) => !isSettable(name) && !isKept(name));
  if (fixed.length > 0) throw invalidProperties(fixed, 'These properties do not exist or cannot be changed.');
  return parseRecord(schema, Object.fromEntries(Object.entries(patched).filter(([name]) => isSettable(name))));
}

export function parseRecord<T>(schema: z.ZodType<T>, record: JsonObject): T {
  const result = schema.safeParse(record);
  if (result.success) return result.data;
  const properties = result.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : String(issue.path[0]),
  );
  throw invalidProperties([...new Set(properties)], describeIssues(result.error));
}

function treeOf(patch: JsonObject, respell: (path: string[]) => string[]): Branch {
  const root: Branch = new Map();
  for (const [pointer, value] of Object.entries(patch)) {
    const path = respell(splitPointer(pointer));
    if (path.length > MAX_DEPTH) throw missingParent();
    const last = path.at(-1) ?? '';
    let branch = root;
    for (const token of path.slice(0, -1)) {
      const next = branch.get(token) ?? new Map<string, Branch>();
      if (!(next instanceof Map)) throw overlap();
      branch.set(token, next);
      branch = next;
    }
    if (branch.get(last) instanceof Map) throw overlap();
    branch.set(last, { value });
  }
  return root;
}

function applyBranch(target: unknown, branch: Branch): JsonObject {
  if (!isObject(target)) throw missingParent();
  const members = new Map(Object.entries(target));
  for (const [token, change] of branch) {
    if (change instanceof Map) members.set(token, applyBranch(members.get(token), change));
    else if (change.value === null) members.delete(token);
    else members.set(token, change.value);
  }
  return Object.fromEntries(members);
}

function overlap(): SetError {
  return new SetError('invalidPatch', 'One path of the patch lies within another.');
}

function missingParent(): SetError {
  return new SetError('invalidPatch', 'A path of the patch leads into an array, or through what does not exist.');
}
