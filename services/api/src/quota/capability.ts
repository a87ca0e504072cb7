/** RFC 9425. An account has one quota: the bytes of its emails. */
import { idsOf, noteQuota } from '@postern/mailstore';
import { z } from 'zod';
import { collationOf } from '../jmap/collations.ts';
import { type AccountCall, accountMethod } from '../jmap/method.ts';
import type { Capability } from '../jmap/registry.ts';
import { standardChanges } from '../jmap/standard-changes.ts';
import { getArguments, type Properties, selectRecord, standardGet } from '../jmap/standard-get.ts';
import { shortListMethods } from '../jmap/standard-query-changes.ts';
import { condition, type FilterGrammar, parseFilter, parseSort } from '../jmap/standard-query.ts';
import { mail } from '../mail/capability.ts';

const NAME = 'Mail';
const ONLY_ID = 0;
const quotaIds = idsOf('Q');

const PROPERTIES: Properties<{ call: AccountCall; usedBytes: number }> = {
  id: ({ call }) => quotaIds.format(call.account.id, ONLY_ID),
  resourceType: () => 'octets',
  used: ({ usedBytes }) => usedBytes,
  hardLimit: ({ call }) => call.account.quotaBytes,
  scope: () => 'account',
  name: () => NAME,
  types: () => ['Email'],
  warnLimit: () => null,
  softLimit: () => null,
  description: () => null,
};

/** With one record to judge, a filter is simply true or false. */
const GRAMMAR: FilterGrammar<boolean> = {
  all: (results) => results.every(Boolean),
  any: (results) => results.some(Boolean),
  not: (result) => !result,
  conditions: {
    name: condition(z.string(), (text) => NAME.toLowerCase().includes(text.toLowerCase())),
    scope: condition(z.string(), (scope) => scope === 'account'),
    resourceType: condition(z.string(), (type) => type === 'octets'),
    type: condition(z.string(), (type) => type === 'Email'),
  },
};

const quotaGet = accountMethod({
  arguments: getArguments,
  needs: 'read',
  async run(call, { ids, properties }) {
    const describe = selectRecord(PROPERTIES, properties);
    await catchUp(call);
    return standardGet(call, 'Quota', ids, async () =>
      isShown(call) ? [describe({ call, usedBytes: (await call.reader.state()).usedBytes })] : [],
    );
  },
});

export const quota: Capability = {
  uri: 'urn:ietf:params:jmap:quota',
  describe: () => ({}),
  describeAccount: () => ({}),
  types: ['Quota'],
  methods: {
    'Quota/get': quotaGet,
    'Quota/changes': standardChanges('Quota', (accountId, { id }) => quotaIds.format(accountId, id), {
      catchUp,
      extras: ({ isOnlyCounts }) => ({ updatedProperties: isOnlyCounts ? ['used'] : null }),
    }),
    ...shortListMethods({
      type: 'Quota',
      arguments: {},
      formatId: quotaIds.format,
      async list(call, { filter, sort }) {
        parseSort<unknown>({ name: ({ collation }) => collationOf(collation), used: () => null }, sort);
        return parseFilter(GRAMMAR, filter) && isShown(call) ? [ONLY_ID] : [];
      },
      moved: async () => [],
    }),
  },
};

async function catchUp({ api, account, knownStates }: AccountCall): Promise<void> {
  await noteQuota(api.mailstore, account, account.quotaBytes);
  knownStates.delete(account.id);
}

/** RFC 9425 §4.1: a client is not shown a quota on types that it has not asked to use. */
function isShown({ using }: AccountCall): boolean {
  return using.includes(mail.uri);
}
