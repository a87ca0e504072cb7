/** SieveScript/get and /query (RFC 9661 §2.3 and §2.5). */
import { listScripts, readScript, SCRIPT_TYPE, type StoredScript } from '@postern/sieve';
import { z } from 'zod';
import { collationOf } from '../jmap/collations.ts';
import { type AccountCall, accountMethod } from '../jmap/method.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { type Comparator, condition, type FilterGrammar, parseFilter, parseSort } from '../jmap/standard-query.ts';
import { shortListMethods } from '../jmap/standard-query-changes.ts';
import { scriptBlobIds, scriptIds } from './script-ids.ts';

type Test = (script: StoredScript) => boolean;
type Order = (a: StoredScript, b: StoredScript) => number;

export function scriptProperties({ account }: AccountCall): Properties<StoredScript> {
  return {
    id: ({ id }) => scriptIds.format(account.id, id),
    name: ({ name }) => name,
    blobId: ({ version }) => scriptBlobIds.format(account.id, version),
    isActive: ({ isActive }) => isActive,
  };
}

export const scriptGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  run(call, { ids, properties }) {
    const describe = selectRecord(
      scriptProperties(call),
      properties?.filter((name) => name !== 'content'),
    );
    const withContent = async (script: StoredScript) => ({
      ...describe(script),
      ...(properties?.includes('content') && { content: (await readScript(call.reader, script.version)) ?? null }),
    });
    return standardGet(call, SCRIPT_TYPE, ids, async () =>
      Promise.all((await listScripts(call.reader)).map(withContent)),
    );
  },
});

const GRAMMAR: FilterGrammar<Test> = {
  all: (tests) => (script) => tests.every((matches) => matches(script)),
  any: (tests) => (script) => tests.some((matches) => matches(script)),
  not: (matches) => (script) => !matches(script),
  conditions: {
    name: condition(
      z.string().toLowerCase(),
      (text): Test =>
        (script) =>
          script.name.toLowerCase().includes(text),
    ),
    isActive: condition(
      z.boolean(),
      (wanted): Test =>
        (script) =>
          script.isActive === wanted,
    ),
  },
};

const ORDERS: Record<string, (given: Comparator) => Order> = {
  name(given) {
    const compare = collationOf(given.collation);
    return (a, b) => (given.isAscending ? 1 : -1) * compare(a.name, b.name);
  },
  isActive: (given) => (a, b) => (given.isAscending ? 1 : -1) * (Number(a.isActive) - Number(b.isActive)),
};

export const scriptQueries = shortListMethods({
  type: SCRIPT_TYPE,
  arguments: {},
  formatId: scriptIds.format,
  async list(call, args) {
    const matches = parseFilter(GRAMMAR, args.filter);
    const orders = parseSort(ORDERS, args.sort);
    const sorted = orders.reduceRight((list, order) => list.sort(order), await listScripts(call.reader));
    return sorted.filter(matches).map(({ id }) => id);
  },
});
