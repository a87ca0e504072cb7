/** What every /get has in common (RFC 8620 §5.1). */
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { MethodError } from './errors.ts';
import { type AccountCall, readState, resolveId } from './method.ts';
import { type JsonObject, ownValue, strings } from './values.ts';

export const propertyNames = strings.refine(
  (names) => names.length <= LIMITS.properties,
  `At most ${LIMITS.properties} properties can be asked for`,
);

export const getArguments = { ids: strings.nullish(), properties: propertyNames.nullish() };

/** How to read each property of a type from what the store holds. */
export type Properties<Source> = Record<string, (source: Source) => unknown>;

/**
 * The records of a type. `load` is given null for all of them, and leaves out those that do not exist. It `bringsState`
 * if its first read goes through `withState` or `readState`.
 */
export async function standardGet(
  call: AccountCall,
  type: string,
  given: string[] | null | undefined,
  load: (ids: string[] | null) => Promise<JsonObject[]>,
  { bringsState = false } = {},
): Promise<object> {
  checkGetSize(given?.length ?? 0);
  const ids = given ? [...new Set(given.map((id) => resolveId(call, id)))] : null;
  if (!bringsState) await readState(call, type);
  const records = ids?.length === 0 ? [] : await load(ids);
  const state = await readState(call, type);
  if (!ids) return { state, list: records, notFound: [] };

  const byId = new Map(records.map((record) => [record.id, record]));
  return { state, list: ids.flatMap((id) => byId.get(id) ?? []), notFound: ids.filter((id) => !byId.has(id)) };
}

export function checkGetSize(count: number): void {
  if (count <= CORE_LIMITS.maxObjectsInGet) return;
  throw new MethodError('requestTooLarge', `A call can fetch ${CORE_LIMITS.maxObjectsInGet} records.`);
}

/** The function that makes a record with its id and the named properties; by default, with all. */
export function selectRecord<Source>(properties: Properties<Source>, names?: string[] | null) {
  return selectProperties(['id', ...(names ?? Object.keys(properties))], (name) => ownValue(properties, name));
}

/** The function that makes an object of the named properties. A name that `readerOf` does not know is refused now. */
export function selectProperties<Source>(
  names: string[],
  readerOf: (name: string) => ((source: Source) => unknown) | undefined,
): (source: Source) => JsonObject {
  const readers = [...new Set(names)].map((name) => {
    const read = readerOf(name);
    if (!read) throw new MethodError('invalidArguments', `There is no property "${name.slice(0, 200)}".`);
    return { name, read };
  });
  return (source) => {
    const object: JsonObject = {};
    for (const { name, read } of readers) object[name] = read(source);
    return object;
  };
}
