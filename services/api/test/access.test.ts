import { removeUser } from '@postern/stores';
import { mail } from '@postern/testkit';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { furnish, methodCalls, routeRequests } from './every-call.ts';
import { errorOf, listen, openSocket, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const { directory, mailstore } = await server.stores();
const historyOf = async ({ account }) => (await mailstore.reader(account).state()).historyId;

/** Logs in by a token, since a walk through the routes that confirm a password gets the password throttled. */
async function addWalker() {
  const user = await server.addUser();
  const { secret } = await directory.tokens.create(user.account, 'walk');
  return Object.assign(user, { authorization: `Bearer ${secret}` });
}

async function share(owner, user, isReadOnly) {
  const { accountId } = await owner.jmap();
  await directory.shares.grant(owner.account, user.account, { isReadOnly });
  await expect.poll(async () => (await sessionOf(user)).accounts[accountId]?.isReadOnly).toBe(isReadOnly);
  return accountId;
}

async function sessionOf({ authorization }) {
  return (await fetch(`${server.url}/jmap/session`, { headers: { authorization } })).json();
}

async function send({ authorization }, { method, url, body }) {
  const headers = { authorization, ...(body !== undefined && { 'content-type': 'application/json' }) };
  const response = await fetch(server.url + url, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, text: await response.text() };
}

/** The user's tries at `ids` by every method and route, each with its answer. */
async function walk(user, accountId, ids, own) {
  const client = await user.jmap();
  const answers = [];
  for (const call of methodCalls(accountId, ids, own)) answers.push([call, await client.request(call)]);
  for (const request of await routeRequests(server, accountId, ids)) answers.push([request, await send(user, request)]);
  return answers;
}

test("another account's ids and blob ids are answered exactly as they are once it no longer exists", async () => {
  const [ann, bob, team] = [await addWalker(), await server.addUser(), await server.addUser()];
  const theirs = await furnish(server, bob, 'secret zq9xw7kq');
  const own = { ...(await furnish(server, ann, 'mine')), sharedId: await share(team, ann, false) };
  // A share goes one way, and is not passed on.
  await share(ann, bob, false);
  await share(bob, team, false);
  const upload = { method: 'POST', url: `/jmap/upload/${theirs.accountId}`, body: 'a' };
  const tryAll = async () => [
    ...(await walk(ann, own.accountId, theirs, own)),
    ...(await walk(ann, theirs.accountId, theirs, own)),
    [upload, await send(ann, upload)],
  ];

  await tryAll(); // Whatever succeeds in her own account only once, such as making a label, has now happened.
  const before = await historyOf(bob);
  const answers = await tryAll();
  expect(JSON.stringify(answers)).not.toContain('zq9xw7kq');
  expect(await historyOf(bob)).toBe(before);
  expect(
    (await walk(bob, theirs.accountId, theirs, theirs)).filter((each) => JSON.stringify(each).includes('zq9xw7kq'))
      .length,
  ).toBeGreaterThan(8);

  await removeUser(await server.stores(), bob.account);
  // A request that names nothing of his, such as an upload, may make something new each time.
  const namesHis = ([asked]) => Object.values(theirs).some((id) => JSON.stringify(asked).includes(id));
  expect((await tryAll()).filter(namesHis)).toEqual(answers.filter(namesHis));
}, 180_000);

test("a WebSocket and an event source tell nothing of another account, even given its owner's cursor", async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const [client, theirs, own] = [
    await ann.jmap(),
    await furnish(server, bob, 'zq9xw7kq'),
    await furnish(server, ann, 'mine'),
  ];
  using his = await listen(await bob.jmap());
  await expect.poll(() => his.lastId).not.toBe('');
  using link = await openSocket(client, ann);
  const using = Object.keys(client.session.capabilities);

  const answers = [];
  for (const accountId of [own.accountId, theirs.accountId]) {
    for (const call of methodCalls(accountId, theirs, { ...own, sharedId: theirs.accountId }))
      answers.push(await link.ask({ '@type': 'Request', using, methodCalls: [[...call, '0']] }));
  }
  expect(new Set(answers.map((answer) => answer['@type']))).toEqual(new Set(['Response']));
  expect(JSON.stringify(answers)).not.toContain('zq9xw7kq');

  using stream = await listen(client, { headers: { 'last-event-id': his.lastId } });
  link.send({ '@type': 'WebSocketPushEnable', dataTypes: null, pushState: his.lastId });
  // Answered in order, so push is on by then.
  expect(await link.ask({ '@type': 'Request', using, methodCalls: [] })).toMatchObject({ '@type': 'Response' });
  await server.deliver(bob, mail());
  await server.deliver(ann, mail());
  await expect.poll(() => stream.events.length).toBeGreaterThan(0);
  const changes = [await link.next(), ...stream.events.map(({ data }) => data)];
  expect(new Set(changes.flatMap(({ changed }) => Object.keys(changed)))).toEqual(new Set([own.accountId]));
});

test('a read-only share can be read, and no method or route changes it', async () => {
  const [ann, team] = [await server.addUser(), await server.addUser()];
  const theirs = await furnish(server, team, 'zq9xw7kq');
  const accountId = await share(team, ann, true);
  const own = await furnish(server, ann, 'mine');
  const before = await historyOf(team);

  const answers = await walk(ann, accountId, theirs, { ...theirs, sharedId: own.accountId });
  await walk(ann, own.accountId, theirs, { ...own, sharedId: accountId });
  expect(JSON.stringify(answers)).toContain('zq9xw7kq');
  expect(await historyOf(team)).toBe(before);
  expect(await errorOf(ann, 'Email/set', { accountId })).toBe('accountReadOnly');
  expect((await send(ann, { method: 'POST', url: `/jmap/upload/${accountId}`, body: 'a' })).status).toBe(403);
  // RFC 8620 §6.1: an upload is its uploader's alone.
  expect((await ann.call('Blob/get', { accountId, ids: [theirs.upload, theirs.part] })).notFound).toEqual([
    theirs.upload,
  ]);
}, 180_000);

test('an operator shares an account, mail is moved out of it, and unsharing closes it at once', async () => {
  const [ann, team] = [await server.addUser(), await server.addUser()];
  const [client, { accountId }] = [await ann.jmap(), await team.jmap()];
  expect((await server.cli(['user', 'share', team.address, ann.address])).code).toBe(0);
  await expect
    .poll(() => sessionOf(ann))
    .toMatchObject({ accounts: { [accountId]: { name: team.address, isPersonal: false, isReadOnly: false } } });
  expect((await sessionOf(ann)).state).not.toBe(client.session.state);

  using stream = await listen(client);
  await server.deliver(team, mail({ subject: 'Help' }));
  await expect.poll(() => stream.events.some(({ data }) => data.changed?.[accountId]?.Email)).toBe(true);
  const [{ id, receivedAt }] = await team.emailsIn('inbox');
  const original = await team.messagesIn('inbox');
  await ann.call('Email/set', { accountId, update: { [id]: { 'keywords/$flagged': true } } });

  const create = { k: { id, mailboxIds: { [await ann.mailboxId('archive')]: true } } };
  const copy = { fromAccountId: accountId, create, onSuccessDestroyOriginal: true };
  expect(await errorOf(ann, 'Email/copy', { ...copy, ifFromInState: 'old' })).toBe('stateMismatch');
  expect(await client.request(['Email/copy', copy])).toMatchObject([
    ['Email/copy', { created: { k: { size: original[0].length } } }, '0'],
    ['Email/set', { accountId, destroyed: [id] }, '0'],
  ]);
  expect(await ann.emailsIn('archive')).toMatchObject([{ receivedAt, keywords: { $flagged: true } }]);
  expect(await ann.messagesIn('archive')).toEqual(original);

  await server.cli(['user', 'unshare', team.address, ann.address]);
  await expect.poll(() => errorOf(ann, 'Mailbox/get', { accountId })).toBe('accountNotFound');
  expect(await errorOf(ann, 'Email/copy', copy)).toBe('fromAccountNotFound');
  expect(await mailstore.verify()).toEqual([]);
});

const ODD_TEXTS = ['', '#k0', 'a\0', '\ud800', '__proto__', 'a\r\nb: c', 'multipart/a', 'é'.repeat(3000)];
const ODD_DATES = ['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59'];
const ODD_VALUES = [
  ...ODD_TEXTS,
  ...ODD_DATES,
  null,
  true,
  -1,
  1.5,
  Number.MAX_SAFE_INTEGER,
  [],
  {},
  [null],
  { '\0': {} },
];

/** Every copy of a JSON value in which one member, at any depth, has an odd value or name. */
function* spoil(value) {
  yield* ODD_VALUES;
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (/^k[1-9]/.test(key) || Number(key) > 1) continue;
    for (const odd of spoil(member))
      yield Array.isArray(value) ? value.with(Number(key), odd) : { ...value, [key]: odd };
    if (!Array.isArray(value))
      for (const name of ODD_TEXTS.slice(2, 5)) yield { ...value, [key]: undefined, [name]: member };
  }
}

test('no method or route fails on the server, whatever stands in for a part of its input', async () => {
  const [ann, team] = [await addWalker(), await server.addUser()];
  const own = { ...(await furnish(server, ann, 'mine')), sharedId: await share(team, ann, false) };
  const client = await ann.jmap();
  const some = (list, numRuns) => fc.sample(fc.constantFrom(...list), { seed: 8620, numRuns, unbiased: true });

  const uses = methodCalls(own.accountId, own, own).map(([name, { accountId, destroy: _, ...args }]) =>
    spoil(args)
      .filter((odd) => odd?.constructor === Object)
      .map((odd) => [name, { accountId, ...odd }])
      .toArray(),
  );
  const calls = await some(uses.flat(), 1280);
  for (let start = 0; start < calls.length; start += 64) {
    const batch = calls.slice(start, start + 64);
    const failures = (await client.request(...batch)).filter(([, { type }]) => type === 'serverFail');
    expect.soft(failures.map(([, , tag]) => batch[tag])).toEqual([]);
  }

  const places = {
    Email: own.Email,
    draft: own.draft,
    ...Object.fromEntries(ODD_TEXTS.map((text) => [text, encodeURIComponent(text.toWellFormed())])),
  };
  const requests = (await routeRequests(server, own.accountId, places)).filter(({ method }) => method !== 'DELETE');
  const withBodies = (await routeRequests(server, own.accountId, { Email: own.Email })).filter(({ body }) => body);
  const spoilt = withBodies.flatMap((request) =>
    spoil(request.body)
      .map((body) => ({ ...request, body }))
      .toArray(),
  );
  for (const request of [...requests, ...(await some(spoilt, 200))]) {
    expect
      .soft({ request, isFailure: (await send(ann, request)).status >= 500 })
      .toEqual({ request, isFailure: false });
  }
}, 180_000);
