import * as fc from 'fast-check';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { CORE, errorOf, MAIL, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const ann = await server.addUser();
const client = await ann.jmap();
const { accountId } = client;
const limits = client.session.capabilities[CORE];

async function post(body, type = 'application/json') {
  const headers = { ...client.headers, 'content-type': type };
  const response = await fetch(client.session.apiUrl, { method: 'POST', headers, body });
  return { status: response.status, ...(await response.json()) };
}

const request = (methodCalls, rest) => JSON.stringify({ using: [CORE, MAIL], methodCalls, ...rest });
const echo = (args, callId = 'e') => ['Core/echo', args, callId];
const ref = (path, resultOf = 'e', name = 'Core/echo') => ({ resultOf, name, path });

test.each([
  ['broken JSON', '{"using":', 'notJSON'],
  ['no body', '', 'notJSON'],
  ['bytes that are not UTF-8', Buffer.from('"\xff"', 'latin1'), 'notJSON'],
  ['an array', '[]', 'notRequest'],
  ['a call without an id', request([['Core/echo', {}]]), 'notRequest'],
  ['endless nesting', request([echo({ a: 0 })]).replace('0', '['.repeat(1e5) + ']'.repeat(1e5)), 'notRequest'],
  ['an unknown capability', request([], { using: ['urn:nope'] }), 'unknownCapability'],
])('%s is refused as a request', async (_, body, type) => {
  expect(await post(body)).toMatchObject({ status: 400, type: `urn:ietf:params:jmap:error:${type}` });
});

test.each(['text/plain', 'nonsense'])('the content type %s is notJSON', async (type) => {
  expect(await post(request([]), type)).toMatchObject({ status: 400, type: 'urn:ietf:params:jmap:error:notJSON' });
});

test('the limits in the session are the ones that hold', async () => {
  const calls = (count) => request(Array.from({ length: count }, () => echo({})));
  const ids = (count) => Array.from({ length: count }, (_, index) => `x${index}`);

  expect((await post(calls(limits.maxCallsInRequest))).status).toBe(200);
  expect(await post(calls(limits.maxCallsInRequest + 1))).toMatchObject({ status: 400, limit: 'maxCallsInRequest' });
  expect(await post(calls(1).padEnd(limits.maxSizeRequest + 1))).toMatchObject({ limit: 'maxSizeRequest' });
  expect(await errorOf(ann, 'Email/get', { ids: ids(limits.maxObjectsInGet) })).toBeUndefined();
  expect(await errorOf(ann, 'Email/get', { ids: ids(limits.maxObjectsInGet + 1) })).toBe('requestTooLarge');
  expect(await errorOf(ann, 'Email/set', { destroy: ids(limits.maxObjectsInSet + 1) })).toBe('requestTooLarge');
});

test('a failed call does not stop the next, and a method needs its capability', async () => {
  const calls = [['Nope/get', {}, 'a'], ['Mailbox/get', { accountId }, 'b'], echo({ hello: true })];
  const { methodResponses, sessionState } = await post(request(calls, { using: [CORE] }));

  expect(methodResponses).toMatchObject([
    ['error', { type: 'unknownMethod' }, 'a'],
    ['error', { type: 'unknownMethod' }, 'b'],
    echo({ hello: true }),
  ]);
  expect(sessionState).toEqual(expect.any(String));
});

test.each([
  ['Mailbox/get', { accountId: undefined }, 'invalidArguments'],
  ['Mailbox/get', { accountId: 'nope' }, 'accountNotFound'],
  ['Mailbox/get', { ids: 'F1' }, 'invalidArguments'],
  ['Mailbox/get', { properties: ['constructor'] }, 'invalidArguments'],
  ['Email/set', { ifinState: 'x' }, 'invalidArguments'],
  ['Email/get', { ids: [], properties: ['header:From:asDate'] }, 'invalidArguments'],
  ['Email/get', { ids: [], bodyProperties: ['nope'] }, 'invalidArguments'],
  ['Email/changes', { sinceState: 'x', maxChanges: 0 }, 'invalidArguments'],
  ['Email/query', { limit: -1 }, 'invalidArguments'],
  ['Email/query', { filter: { hasKeyword: 'a\0' } }, 'invalidArguments'],
  ['Email/query', { filter: { colour: 'red' } }, 'unsupportedFilter'],
  ['Email/query', { sort: [{ property: 'colour' }] }, 'unsupportedSort'],
  ['Email/query', { sort: [{ property: 'from', collation: 'i;nope' }] }, 'unsupportedSort'],
  ['Email/query', { anchor: 'nope' }, 'anchorNotFound'],
])('%s with %j is %s', async (name, args, type) => {
  expect(await errorOf(ann, name, args)).toBe(type);
});

test('result references follow pointers and flatten arrays', async () => {
  const first = echo({ 'a/b': [{ ids: [1, 2] }, { ids: [3] }] });
  const { methodResponses } = await post(
    request([
      first,
      echo({ '#all': ref('/a~1b/*/ids'), '#one': ref('/a~1b/1/ids/0') }, '1'),
      echo({ '#x': ref('/nope') }, '2'),
      echo({ '#x': ref('/a~1b', 'later') }, '3'),
      echo({ '#x': ref('/a~1b', 'e', 'Email/get') }, '4'),
      echo({ '#x': ref('/a~1b'), x: 1 }, '5'),
    ]),
  );
  expect(methodResponses.slice(1).map(([, result]) => result.type ?? result)).toEqual([
    { all: [1, 2, 3], one: 3 },
    'invalidResultReference',
    'invalidResultReference',
    'invalidResultReference',
    'invalidArguments',
  ]);
});

test('references cannot double the response at every call', async () => {
  const doubling = (_, index) =>
    echo({ '#a': ref('', String(index)), '#b': ref('', String(index)) }, String(index + 1));
  const calls = [echo({ seed: 'x'.repeat(100_000) }, '0'), ...Array.from({ length: 60 }, doubling)];
  const { methodResponses } = await post(request(calls));
  expect(methodResponses.find(([name]) => name === 'error')[1].type).toBe('requestTooLarge');
});

test('no arguments, however odd, make a call fail on the server', async () => {
  const cy = await server.addUser();
  await server.deliver(cy, mail());
  const [{ id }] = await cy.emailsIn('inbox');
  const [inbox, archive] = [await cy.mailboxId('inbox'), await cy.mailboxId('archive')];

  const huge = Number.MAX_SAFE_INTEGER;
  const words = [id, inbox, '#a', '', 'a\0', '\ud800', '__proto__', '$seen', '0000-01-01T00:00:00Z'];
  const value = fc.constantFrom(...words, null, true, false, 0, -1, 1.5, huge, -huge, [], {}, [id], [inbox], [null]);
  const some = (...keys) => fc.dictionary(fc.constantFrom(...keys), value, { maxKeys: 2 });
  const record = some(
    'name',
    'parentId',
    'role',
    'sortOrder',
    'keywords',
    `mailboxIds/${archive}`,
    'header:a',
    ...words,
  );
  const records = fc.dictionary(fc.constantFrom(id, archive, '__proto__', 'a'), record, { maxKeys: 2 });
  const filter = some('inMailbox', 'inMailboxOtherThan', 'before', 'minSize', 'allInThreadHaveKeyword', 'operator');
  const window = some('position', 'limit', 'anchor', 'anchorOffset', 'collapseThreads', 'calculateTotal', 'sort');
  const query = fc.tuple(fc.oneof(filter, fc.constant({ inMailbox: inbox })), window);
  const call = fc.oneof(
    fc.tuple(fc.constantFrom('Email/set', 'Mailbox/set'), fc.record({ create: records, update: records })),
    fc.tuple(fc.constantFrom('Email/get', 'Thread/get'), some('ids', 'properties', 'maxBodyValueBytes')),
    fc.tuple(fc.constant('Email/changes'), some('sinceState', 'maxChanges')),
    query.map(([given, rest]) => ['Email/query', { filter: given, ...rest }]),
  );

  const property = fc.asyncProperty(fc.array(call, { minLength: 30, maxLength: 30 }), async (calls) => {
    const responses = await (await cy.jmap()).request(...calls);
    expect(calls.filter((_, index) => responses[index][1].type === 'serverFail')).toEqual([]);
  });
  await fc.assert(property, { seed: 8620, numRuns: 60, endOnFailure: true });
});
