import * as fc from 'fast-check';
import { queryEmails } from '@postern/mailstore';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { serverForFile, store } from './fixtures.ts';

const server = await serverForFile();
const ann = await server.addUser();
const DAY = 86_400_000;
const ROLES = ['inbox', 'archive', 'trash'];
const KEYWORDS = ['$seen', '$flagged'];

const messages = await fc.sample(
  fc.record({
    thread: fc.nat(11),
    name: fc.constantFrom('ann', 'Bob', 'Émile', 'zoe'),
    roles: fc.subarray(ROLES, { minLength: 1 }),
    keywords: fc.subarray(KEYWORDS),
    day: fc.nat(20),
    length: fc.nat(5),
    isFile: fc.boolean(),
  }),
  { seed: 1, numRuns: 60, unbiased: true },
);
await store(
  server,
  ann,
  messages.map(({ thread, name, roles, keywords, day, length, isFile }, index) => ({
    raw: mail({
      from: `${name} <x@far.test>`,
      to: `${String.fromCharCode(97 + length)}@example.test`,
      subject: `${index % 2 ? 'Re: ' : ''}Topic ${String.fromCharCode(97 + thread)}`,
      references: [`${thread}@far.test`],
      headers: {
        Date: `5 Mar 2024 1${length}:00 +0${day % 9}00`,
        'X-Index': String(index),
        ...(isFile && { 'Content-Type': 'application/pdf' }),
      },
      body: 'x'.repeat(length * 100),
    }),
    roles,
    keywords,
    receivedAt: day * DAY,
  })),
);

const properties = 'threadId mailboxIds keywords size receivedAt sentAt from to subject hasAttachment'.split(' ');
const { list } = await ann.call('Email/get', { properties: [...properties, 'header:X-Index'] });
const emails = list.toSorted((a, b) => a['header:X-Index'] - b['header:X-Index']);
const mailboxes = await Promise.all(ROLES.map((role) => ann.mailboxId(role)));
const threadOf = (email) => emails.filter(({ threadId }) => threadId === email.threadId);
const has = (keyword) => (email) => keyword in email.keywords;

const CONDITIONS = {
  inMailbox: (email, id) => id in email.mailboxIds,
  inMailboxOtherThan: (email, ids) => Object.keys(email.mailboxIds).some((id) => !ids.includes(id)),
  before: (email, date) => email.receivedAt < date,
  after: (email, date) => email.receivedAt >= date,
  minSize: (email, size) => email.size >= size,
  maxSize: (email, size) => email.size < size,
  hasAttachment: (email, wanted) => email.hasAttachment === wanted,
  hasKeyword: (email, keyword) => has(keyword)(email),
  notKeyword: (email, keyword) => !has(keyword)(email),
  allInThreadHaveKeyword: (email, keyword) => threadOf(email).every(has(keyword)),
  someInThreadHaveKeyword: (email, keyword) => threadOf(email).some(has(keyword)),
  noneInThreadHaveKeyword: (email, keyword) => !threadOf(email).some(has(keyword)),
};

const SORT_VALUES = {
  receivedAt: (email) => Date.parse(email.receivedAt),
  sentAt: (email) => Date.parse(email.sentAt),
  size: (email) => email.size,
  from: (email) => ['ann', 'Bob', 'Émile', 'zoe'].indexOf(email.from[0].name),
  to: (email) => email.to[0].email.charCodeAt(0),
  subject: (email) => email.subject.at(-1).charCodeAt(0),
  hasKeyword: CONDITIONS.hasKeyword,
  allInThreadHaveKeyword: CONDITIONS.allInThreadHaveKeyword,
  someInThreadHaveKeyword: CONDITIONS.someInThreadHaveKeyword,
};

function matches(email, filter) {
  if (!filter.operator) return Object.entries(filter).every(([name, value]) => CONDITIONS[name](email, value));
  const results = filter.conditions.map((each) => matches(email, each));
  return { AND: !results.includes(false), OR: results.includes(true), NOT: !results.includes(true) }[filter.operator];
}

function scan({ filter, sort, collapseThreads }) {
  const isOldestFirst = sort.find(({ property }) => property === 'receivedAt')?.isAscending;
  const byArrival = emails.toSorted((a, b) => SORT_VALUES.receivedAt(a) - SORT_VALUES.receivedAt(b));
  const found = (isOldestFirst ? byArrival : byArrival.toReversed()).filter((email) => matches(email, filter));
  for (const { property, keyword, isAscending } of sort.toReversed()) {
    const valueOf = (email) => Number(SORT_VALUES[property](email, keyword));
    found.sort((a, b) => (isAscending ? 1 : -1) * (valueOf(a) - valueOf(b)));
  }
  const isFirst = (email) => found.find(({ threadId }) => threadId === email.threadId) === email;
  return found.filter((email) => !collapseThreads || isFirst(email)).map(({ id }) => id);
}

test('any query agrees with a plain scan of the emails', async () => {
  const one = (name) => fc.constantFrom(...emails.map((email) => email[name]));
  const keyword = fc.constantFrom(...KEYWORDS);
  const values = {
    inMailbox: fc.constantFrom(...mailboxes),
    inMailboxOtherThan: fc.subarray(mailboxes),
    before: one('receivedAt'),
    after: one('receivedAt'),
    minSize: one('size'),
    maxSize: one('size'),
    hasAttachment: fc.boolean(),
  };
  const leaf = fc.oneof(...Object.keys(CONDITIONS).map((name) => fc.record({ [name]: values[name] ?? keyword })));
  const mailbox = fc.record({ inMailbox: values.inMailbox });
  const operation = (operand) =>
    fc.record({ operator: fc.constantFrom('AND', 'OR', 'NOT'), conditions: fc.array(operand, { maxLength: 3 }) });
  const narrowed = fc.tuple(mailbox, leaf).map(([a, b]) => ({ ...a, ...b }));
  const comparator = (property) => fc.record({ property, keyword, isAscending: fc.boolean() });
  const query = fc.record({
    filter: fc.oneof(fc.constant({}), mailbox, narrowed, leaf, operation(fc.oneof(leaf, operation(leaf)))),
    sort: fc.oneof(
      fc.array(comparator(fc.constant('receivedAt')), { maxLength: 1 }),
      fc.array(comparator(fc.constantFrom(...Object.keys(SORT_VALUES))), { maxLength: 3 }),
    ),
    collapseThreads: fc.boolean(),
    calculateTotal: fc.boolean(),
    position: fc.integer({ min: -15, max: 15 }),
    anchorOffset: fc.integer({ min: -3, max: 3 }),
    anchor: fc.oneof(fc.constant(null), fc.constant(null), one('id')),
    limit: fc.nat(12),
  });
  const client = await ann.jmap();

  const property = fc.asyncProperty(query, async (args) => {
    const all = scan(args);
    let start = args.position < 0 ? all.length + args.position : args.position;
    if (args.anchor) start = all.indexOf(args.anchor) + args.anchorOffset;
    start = Math.max(0, start);
    const page = { ids: all.slice(start, start + args.limit), position: start };
    const isLost = args.anchor && !all.includes(args.anchor);

    const [[, { ids, position, total, type }]] = await client.request(['Email/query', args]);
    expect({ ids, position, total, type }).toEqual(
      isLost ? { type: 'anchorNotFound' } : { ...page, total: args.calculateTotal ? all.length : undefined },
    );
  });
  await fc.assert(property, { seed: 4, numRuns: 800 });
});

test('a query without a limit says which one the server set', async () => {
  const { ids, limit } = await ann.call('Email/query');
  expect([ids.length, limit]).toEqual([60, 10_000]);
});

test.each([100, 12_000])('%i hits of a search are narrowed as the whole account is', async (count) => {
  const reader = (await server.stores()).mailstore.reader(ann.account);
  const list = async (...operands) => {
    const window = { position: 0, limit: 1000, needsTotal: true };
    const page = await queryEmails(reader, { filter: { kind: 'and', operands }, sort: [], ...window });
    return page.emails.map(({ key }) => key).toSorted((a, b) => a - b);
  };
  // Far apart. Those from a million on only make up the number, and stand for no email.
  const real = (await list()).filter((_, index) => index % 3 > 0);
  const keys = Float64Array.from({ length: count }, (_, index) => real[index] ?? 1e6 + 100 * index);
  const found = { kind: 'keys', keys, hits: { keys, threadIds: keys, arrivals: keys } };

  for (const keyword of KEYWORDS) {
    const has = { kind: 'keyword', scope: 'email', keyword };
    for (const condition of [has, { kind: 'not', operand: has }]) {
      const expected = (await list(condition)).filter((key) => keys.includes(key));
      expect(expected).not.toEqual([]);
      expect((await list(found, condition)).filter((key) => key < 1e6)).toEqual(expected);
    }
  }
});
