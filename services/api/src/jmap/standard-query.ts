/** What every /query has in common (RFC 8620 §5.5). */
import { z } from 'zod';
import { CORE_LIMITS, LIMITS } from '../limits.ts';
import { MethodError } from './errors.ts';
import { parseArguments } from './method.ts';
import { flag, id, isObject, type JsonObject, jsonObject, listOf, orDefault, ownValue, unsignedInt } from './values.ts';

/** No more than a /get can take, so that the result can always be passed on by reference. */
const MAX_LIMIT = CORE_LIMITS.maxObjectsInGet;

const objects = listOf(isObject, 'objects');
const operatorSchema = z.strictObject({ operator: z.enum(['AND', 'OR', 'NOT']), conditions: objects });
const comparatorSchema = z.looseObject({
  property: z.string(),
  isAscending: orDefault(z.boolean(), true),
  collation: z.string().nullish(),
});

export type Comparator = z.output<typeof comparatorSchema>;

/** The arguments that say what is listed, which /queryChanges shares. */
export const listingArguments = {
  filter: orDefault(jsonObject, {}),
  sort: orDefault(objects, []),
  calculateTotal: flag,
};

export const queryArguments = {
  ...listingArguments,
  position: orDefault(z.int(), 0),
  anchor: id.nullish(),
  anchorOffset: orDefault(z.int(), 0),
  limit: orDefault(unsignedInt, Infinity),
};

type QueryArguments = z.output<z.ZodObject<typeof queryArguments>>;

export interface IdPage {
  ids: string[];
  position: number;
  total: number | undefined;
}

/** How a type's filters are built. A condition is given its value unchecked, to read with `parseArguments`. */
export interface FilterGrammar<Filter> {
  conditions: Record<string, (value: unknown) => Filter>;
  all(operands: Filter[]): Filter;
  any(operands: Filter[]): Filter;
  not(operand: Filter): Filter;
}

export function parseFilter<Filter>(grammar: FilterGrammar<Filter>, root: JsonObject): Filter {
  let nodes = 0;

  function parseNode(node: JsonObject): Filter {
    nodes += Math.max(1, 'operator' in node ? 1 : Object.keys(node).length);
    if (nodes > LIMITS.filterNodes) {
      throw new MethodError('unsupportedFilter', `A filter can have ${LIMITS.filterNodes} conditions and operators.`);
    }
    if (!('operator' in node)) return grammar.all(Object.entries(node).map(parseCondition));
    const { operator, conditions } = parseArguments(operatorSchema, node);
    const operands = conditions.map(parseNode);
    if (operator === 'AND') return grammar.all(operands);
    return operator === 'OR' ? grammar.any(operands) : grammar.not(grammar.any(operands));
  }

  function parseCondition([name, value]: [string, unknown]): Filter {
    const parse = ownValue(grammar.conditions, name);
    if (!parse) throw new MethodError('unsupportedFilter', `This server cannot filter by "${name.slice(0, 200)}".`);
    return parse(value);
  }

  return parseNode(root);
}

/** A filter condition whose value has a schema. */
export function condition<Value, Filter>(schema: z.ZodType<Value>, build: (value: Value) => Filter) {
  return (value: unknown): Filter => build(parseArguments(schema, value));
}

/** `orders` has an entry for each property that the type can be sorted by. */
export function parseSort<Order>(orders: Record<string, (given: Comparator) => Order>, sort: JsonObject[]): Order[] {
  if (sort.length > LIMITS.comparators) {
    throw new MethodError('unsupportedSort', `A sort can have ${LIMITS.comparators} comparators.`);
  }
  return sort.map((given) => {
    const comparator = parseArguments(comparatorSchema, given);
    const orderOf = ownValue(orders, comparator.property);
    if (!orderOf) throw new MethodError('unsupportedSort', `The sorts are by ${Object.keys(orders).join(', ')}.`);
    return orderOf(comparator);
  });
}

export function limitOf({ limit }: QueryArguments): number {
  return Math.min(limit, MAX_LIMIT);
}

/** The page of a list that is at hand in full. Null if the anchor is not in it. */
export function pageOf(ids: string[], args: QueryArguments): IdPage | null {
  const { anchor, anchorOffset, position: given } = args;
  let origin = given < 0 ? ids.length : 0;
  if (anchor != null) origin = ids.indexOf(anchor);
  if (origin < 0) return null;
  const position = Math.max(0, origin + (anchor == null ? given : anchorOffset));
  return { ids: ids.slice(position, position + limitOf(args)), position, total: ids.length };
}

export function queryResponse(
  args: QueryArguments,
  page: IdPage | null,
  state: { queryState: string; canCalculateChanges: boolean },
): object {
  if (!page) throw new MethodError('anchorNotFound', 'The anchor is not among the results.');
  return {
    ...state,
    position: page.position,
    ids: page.ids,
    ...(args.calculateTotal && { total: page.total }),
    ...(args.limit > MAX_LIMIT && { limit: MAX_LIMIT }),
  };
}
