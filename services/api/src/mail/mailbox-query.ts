/** Mailbox/query and Mailbox/queryChanges (RFC 8621 §2.3, §2.4). */
import { type Mailbox, mailboxIds } from '@postern/mailstore';
import { z } from 'zod';
import { collationOf } from '../jmap/collations.ts';
import { type AccountCall, parseId } from '../jmap/method.ts';
import { type Comparator, condition, type FilterGrammar, parseFilter, parseSort } from '../jmap/standard-query.ts';
import { shortListMethods } from '../jmap/standard-query-changes.ts';
import { flag, id } from '../jmap/values.ts';

type Test = (mailbox: Mailbox) => boolean;
type Order = (a: Mailbox, b: Mailbox) => number;

const ORDERS: Record<string, (given: Comparator) => Order> = {
  sortOrder: (given) => directed(given, (a, b) => a.sortOrder - b.sortOrder),
  name(given) {
    const compare = collationOf(given.collation);
    return directed(given, (a, b) => compare(a.name, b.name));
  },
};

export const mailboxQueries = shortListMethods({
  type: 'Mailbox',
  arguments: { sortAsTree: flag, filterAsTree: flag },
  formatId: mailboxIds.format,
  async list(call, args) {
    const matches = parseFilter(grammarOf(call), args.filter);
    const orders = parseSort(ORDERS, args.sort);
    const sorted = orders.reduceRight((list, order) => list.sort(order), await call.reader.mailboxes());
    const kept = new Set(args.filterAsTree ? asTree(sorted.filter(matches)) : sorted.filter(matches));
    return (args.sortAsTree ? asTree(sorted) : sorted).flatMap((mailbox) => (kept.has(mailbox) ? mailbox.id : []));
  },
  // In a tree, a mailbox takes its descendants with it.
  async moved(call, { sortAsTree, filterAsTree }, entries) {
    const moved = new Set(entries.map(({ objectId }) => objectId));
    const tree = moved.size > 0 && (sortAsTree || filterAsTree) ? asTree(await call.reader.mailboxes()) : [];
    for (const mailbox of tree) if (mailbox.parentId !== null && moved.has(mailbox.parentId)) moved.add(mailbox.id);
    return [...moved];
  },
});

function grammarOf(call: AccountCall): FilterGrammar<Test> {
  const test = <Value>(schema: z.ZodType<Value>, matches: (mailbox: Mailbox, value: Value) => boolean) =>
    condition(
      schema,
      (value): Test =>
        (mailbox) =>
          matches(mailbox, value),
    );
  const parentKey = id
    .nullable()
    .transform((given) => (given === null ? null : (parseId(call, mailboxIds, given) ?? -1)));
  return {
    all: (tests) => (mailbox) => tests.every((matches) => matches(mailbox)),
    any: (tests) => (mailbox) => tests.some((matches) => matches(mailbox)),
    not: (matches) => (mailbox) => !matches(mailbox),
    conditions: {
      parentId: test(parentKey, ({ parentId }, wanted) => parentId === wanted),
      name: test(z.string().normalize().toLowerCase(), ({ name }, text) => name.toLowerCase().includes(text)),
      role: test(z.string().nullable(), ({ role }, wanted) => role === wanted),
      hasAnyRole: test(z.boolean(), ({ role }, wanted) => (role !== null) === wanted),
      isSubscribed: test(z.boolean(), ({ isSubscribed }, wanted) => isSubscribed === wanted),
    },
  };
}

function directed({ isAscending }: Comparator, order: Order): Order {
  return isAscending ? order : (a, b) => order(b, a);
}

/** Each mailbox followed by its descendants. One with an ancestor that is not in the list is left out. */
function asTree(mailboxes: Mailbox[]): Mailbox[] {
  const children = Map.groupBy(mailboxes, ({ parentId }) => parentId);
  const below = (parentId: number | null): Mailbox[] =>
    (children.get(parentId) ?? []).flatMap((child) => [child, ...below(child.id)]);
  return below(null);
}
