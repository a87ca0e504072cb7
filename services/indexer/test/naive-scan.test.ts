/** The index against a scan that shares no code with it, on seeded mail and queries. */
import { emailIds } from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { mail, startServer } from '@postern/testkit';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { searcherOf } from './searcher.ts';

const WORDS = [
  'plan',
  'planet',
  'Plane',
  'explain',
  'café',
  'CAFE',
  'to',
  'tomb',
  'naïve',
  '17',
  '1700',
  'Übung',
  'план',
];
const DAY_MS = 86_400_000;

const word = fc.constantFrom(...WORDS);
const words = (most) => fc.array(word, { minLength: 1, maxLength: most });
const letter = fc.record({
  subject: words(3),
  body: words(8),
  from: fc.constantFrom('plan', 'tomb', 'cafe'),
  day: fc.integer({ min: 1, max: 20 }),
  boxes: fc.constantFrom(['inbox'], ['inbox'], ['inbox'], ['inbox'], ['inbox'], ['inbox', 'junk'], ['junk'], ['sent']),
  isStarred: fc.boolean(),
});
const field = fc.constantFrom('text', 'subject', 'body', 'from');
const { query } = fc.letrec((tie) => ({
  query: fc.oneof(
    { maxDepth: 3 },
    fc.record({ field, word }),
    fc.record({ field, phrase: words(2) }),
    fc.oneof(
      fc.record({ box: fc.constantFrom('inbox', 'junk') }),
      fc.constant({ isStarred: true }),
      fc.record({ before: fc.integer({ min: 1, max: 20 }) }),
    ),
    fc.record({
      operator: fc.constantFrom('AND', 'AND', 'OR', 'NOT'),
      operands: fc.array(tie('query'), { minLength: 1, maxLength: 3 }),
    }),
  ),
}));

const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function matches(email, node) {
  if (node.operator === 'AND') return node.operands.every((each) => matches(email, each));
  if (node.operator) return node.operands.some((each) => matches(email, each)) === (node.operator === 'OR');
  if (node.box) return email.boxes.includes(node.box);
  if (node.isStarred) return email.isStarred;
  if (node.before) return email.day < node.before;
  const needle = node.phrase ? ` ${node.phrase.join(' ')} ` : ` ${node.word}${node.word.length < 3 ? ' ' : ''}`;
  const fields = node.field === 'text' ? [email.subject, email.body, email.from] : [email[node.field]];
  return fields.some((value) => plain(` ${[value].flat().join(' ')} `).includes(plain(needle)));
}

function asFilter(node) {
  if (node.operator) return { operator: node.operator, conditions: node.operands.map(asFilter) };
  if (node.box) return { inMailbox: boxIds[node.box] };
  if (node.isStarred) return { hasKeyword: '$flagged' };
  if (node.before) return { before: new Date(node.before * DAY_MS).toISOString().replace('.000', '') };
  return { [node.field]: node.phrase ? `"${node.phrase.join(' ')}"` : node.word };
}

function asTyped(node) {
  if (node.operator === 'AND') return `(${node.operands.map(asTyped).join(' ')})`;
  if (node.operator) return `${node.operator === 'NOT' ? '-' : ''}(${node.operands.map(asTyped).join(' OR ')})`;
  if (node.box) return `in:${node.box}`;
  if (node.isStarred) return 'is:starred';
  if (node.before) return `before:1970-01-${node.before + 1}`;
  return `${node.field === 'text' ? '' : `${node.field}:`}${node.phrase ? `"${node.phrase.join(' ')}"` : node.word}`;
}

let server, ann, stores;
const boxIds = {};
/** Newest first. */
let emails = [];

async function addAndDestroy(seed) {
  const letters = await fc.sample(letter, { seed, numRuns: 500 });
  const raws = letters.map(({ subject, body, from }) =>
    mail({
      from: `${from}@far.test`,
      to: 'x@y.test',
      messageId: null,
      subject: subject.join(' '),
      body: body.join(', '),
    }),
  );
  const prepared = await stores.mailstore.prepare(
    ann.account,
    raws.map((raw) => parseMessage(Buffer.from(raw))),
  );
  await stores.mailstore.write(ann.account, async (writer) => {
    const doomed = await writer.loadEmails(emails.filter((_, index) => index % 7 === 0).map(({ key }) => key));
    for (const email of doomed) writer.destroyEmail(email);
    emails = emails.filter((_, index) => index % 7 !== 0);
    for (const [index, each] of letters.entries()) {
      const mailboxIds = each.boxes.map((role) => writer.withRole(role).id);
      const placement = { mailboxIds, keywords: each.isStarred ? ['$flagged'] : [], receivedAt: each.day * DAY_MS };
      const added = await writer.addEmail(prepared[index], placement);
      emails.push({ ...each, key: added.key, id: emailIds.format(ann.account.id, added) });
    }
  });
  emails.sort((a, b) => b.day - a.day || b.key - a.key);
}

beforeAll(async () => {
  server = await startServer();
  [ann, stores] = [await server.addUser(), await server.stores()];
  for (const role of ['inbox', 'junk']) boxIds[role] = await ann.mailboxId(role);
  await addAndDestroy(1);
  await ann.call('Email/query', { filter: { text: 'plan' } });
  await addAndDestroy(2);
});
afterAll(() => server?.[Symbol.asyncDispose]());

test('JMAP and /v1 find what a scan finds, in its order', async () => {
  const property = fc.asyncProperty(query, fc.boolean(), async (node, isAscending) => {
    const expected = emails.filter((email) => matches(email, node)).map(({ id }) => id);
    const sort = [{ property: 'receivedAt', isAscending }];
    const { ids, total } = await ann.call('Email/query', { filter: asFilter(node), sort, calculateTotal: true });
    expect([ids, total]).toEqual([isAscending ? expected.toReversed() : expected, expected.length]);

    const { json } = await searcherOf(server, ann).get({ q: `${asTyped(node)} in:anywhere`, limit: 8 });
    expect(json.threads.map(({ match }) => match.messageId)).toEqual(expected.slice(0, 8));
  });
  await fc.assert(property, { seed: 5, numRuns: 120 });
});

test.each(['inbox', 'junk'])('a word that most messages have is narrowed to, and away from, the %s', async (box) => {
  const idsWhere = (isKept) => emails.filter(isKept).map(({ id }) => id);
  const find = async (filter) => (await ann.call('Email/query', { filter: { from: 'far', ...filter } })).ids;
  expect(await find({ inMailbox: boxIds[box] })).toEqual(idsWhere(({ boxes }) => boxes.includes(box)));
  expect(await find({ inMailboxOtherThan: [boxIds[box]] })).toEqual(
    idsWhere(({ boxes }) => boxes.some((each) => each !== box)),
  );
});

test('a fragment is found anywhere, and one within a word needs no message read', async () => {
  const fragment = fc
    .tuple(words(2), fc.nat(3), fc.integer({ min: 1, max: 10 }))
    .map(([some, start, length]) => some.join(', ').slice(start, start + length));
  const property = fc.asyncProperty(fragment, async (text) => {
    const expected = emails
      .filter(({ body }) => plain(`${body.join(', ')} `).includes(plain(text)))
      .map(({ key }) => key);
    const found = await stores.search.findContaining(ann.account, { field: 'body', text });
    expect(new Set(found)).toEqual(new Set(expected));
    const { unsure } = await stores.search.findFragment(ann.account, { field: 'body', text });
    return /[ ,]/.test(text) || unsure.length === 0;
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });

  await server.deliver(ann, mail({ headers: { 'X-Note': 'qwertyuiop' }, body: 'xylophone' }));
  const count = async (given) => (await stores.search.findContaining(ann.account, given)).length;
  expect(await count({ field: 'body', text: 'loph' })).toBe(1);
  expect(await count({ field: 'text', text: 'WERTYUIO' })).toBe(1);
  expect(await count({ field: 'text', text: 'note: qwe' })).toBe(1);
  expect(await count({ field: 'body', text: 'wertyuio' })).toBe(0);
});
