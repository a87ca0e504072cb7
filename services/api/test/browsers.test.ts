import { randomBytes } from 'node:crypto';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { CORE, get, MAIL, openSocket, serverForFile } from './fixtures.ts';

const APP = 'https://app.test';
const server = await serverForFile({ env: { POSTERN_CORS_ORIGINS: 'https://App.test:443/, http://localhost:5173' } });
const ann = await server.addUser();
const client = await ann.jmap();
const PATHS = [
  '/.well-known/jmap',
  '/jmap/api',
  '/jmap/upload/A1',
  '/jmap/download/A1/B1-1/a',
  '/jmap/events',
  '/v1/threads',
];

const connect = (login, protocols?, headers?) => openSocket(client, login, protocols, headers);
const echo = (id) => ({ '@type': 'Request', id, using: [CORE], methodCalls: [['Core/echo', { id }, '0']] });

test.each(PATHS)('a listed origin gets a preflight of %s without a login, and no other does', async (path) => {
  const preflight = (origin) =>
    fetch(server.url + path, {
      method: 'OPTIONS',
      headers: { origin, 'access-control-request-method': 'POST', 'access-control-request-headers': 'authorization' },
    });
  const listed = await preflight(APP);
  expect(listed.status).toBe(204);
  expect(Object.fromEntries(listed.headers)).toMatchObject({
    'access-control-allow-origin': APP,
    'access-control-allow-headers': 'authorization',
    'access-control-allow-methods': expect.stringContaining('POST'),
    vary: 'origin',
  });
  expect((await preflight('https://other.test')).headers.has('access-control-allow-origin')).toBe(false);
});

test('a listed origin can read errors and event streams too', async () => {
  const { authorization } = ann;
  const answers = await Promise.all([
    fetch(`${server.url}/.well-known/jmap`, { headers: { origin: APP } }),
    fetch(`${server.url}/jmap/download/%zz/a/b`, { headers: { origin: APP } }),
    fetch(`${server.url}/jmap/events`, { headers: { origin: APP, authorization } }),
  ]);
  expect(answers.map(({ status, headers }) => [status, headers.get('access-control-allow-origin')])).toEqual([
    [401, APP],
    [400, APP],
    [200, APP],
  ]);
  await answers[2].body.cancel();
});

test('a page that is not listed cannot write with a password that the browser remembers', async () => {
  const upload = (origin) =>
    fetch(client.url(client.session.uploadUrl), { method: 'POST', headers: { ...client.headers, origin }, body: 'x' });
  expect((await upload('https://other.test')).status).toBe(403);
  expect((await upload(server.url)).status).toBe(201);
  await expect(connect(ann, ['jmap'], { origin: 'https://other.test' })).rejects.toThrow('403');
});

test('long answers are compressed for clients that take it', async () => {
  const encodingFor = async (accepted) =>
    (await get(`${server.url}/v1/openapi.json`, { 'accept-encoding': accepted })).headers['content-encoding'];
  expect(await Promise.all(['br, gzip', 'GZIP; q=0.5', 'gzip;q=0, *', 'identity'].map(encodingFor))).toEqual([
    'gzip',
    'gzip',
    undefined,
    undefined,
  ]);
  expect(await (await fetch(`${server.url}/v1/openapi.json`)).json()).toMatchObject({ openapi: '3.1.0' });
});

test('a download can be fetched in ranges', async () => {
  const content = randomBytes(2_500_000);
  const url = client.url(client.session.downloadUrl, { blobId: await client.upload(content), name: 'a' });
  async function fetchRange(range, more = {}) {
    const response = await fetch(url, { headers: { ...client.headers, range, ...more } });
    return [response.status, response.headers.get('content-range'), Buffer.from(await response.arrayBuffer())];
  }

  for (const [range, start, end] of [
    ['0-0', 0, 1],
    ['1048570-2097160', 1_048_570, 2_097_161],
    ['2499990-', 2_499_990, 2_500_000],
    ['-5', 2_499_995, 2_500_000],
    ['2499999-9999999', 2_499_999, 2_500_000],
  ]) {
    const [status, contentRange, body] = await fetchRange(`bytes=${range}`);
    expect([status, contentRange]).toEqual([206, `bytes ${start}-${end - 1}/2500000`]);
    expect(body.equals(content.subarray(start, end))).toBe(true);
  }
  expect((await fetchRange('bytes=2500000-')).slice(0, 2)).toEqual([416, 'bytes */2500000']);
  expect((await fetchRange('bytes=5-1'))[0]).toBe(200);
  expect((await fetchRange('bytes=0-1', { 'if-range': '"other"' }))[0]).toBe(200);
});

test('an offer to upgrade to HTTP/2 is passed over', async () => {
  const headers = { ...client.headers, connection: 'Upgrade', upgrade: 'h2c' };
  expect((await get(`${server.url}/.well-known/jmap`, headers)).status).toBe(200);
});

test('a WebSocket needs a login and the jmap subprotocol', async () => {
  await expect(connect({})).rejects.toThrow('401');
  await expect(connect(ann, ['chat'])).rejects.toThrow('400');
  expect((await get(`${server.url}/jmap/ws`, client.headers)).status).toBe(426);
});

test('a WebSocket answers requests in order, and bad ones with an error', async () => {
  using link = await connect(ann);
  const ids = Array.from({ length: 200 }, (_, index) => `r${index}`);
  for (const id of ids) link.send(echo(id));
  for (const id of ids) {
    expect(await link.next()).toMatchObject({
      '@type': 'Response',
      requestId: id,
      methodResponses: [['Core/echo', { id }, '0']],
    });
  }

  const errorOf = (type, rest?) => ({ '@type': 'RequestError', type: `urn:ietf:params:jmap:error:${type}`, ...rest });
  expect(await link.ask('{')).toMatchObject(errorOf('notJSON'));
  expect(await link.ask({ id: 'a' })).toMatchObject(errorOf('notRequest', { requestId: 'a' }));
  expect(await link.ask({ ...echo('b'), using: ['x'] })).toMatchObject(errorOf('unknownCapability'));
  expect(await link.ask({ ...echo('c'), x: 'x'.repeat(10 * 2 ** 20) })).toMatchObject(errorOf('limit'));
  link.socket.send(Buffer.from('{}'));
  expect((await link.closed)[0]).toBe(1003);
});

test('a WebSocket pushes while asked to, and catches up from a pushState', async () => {
  using link = await connect(ann);
  const enable = { '@type': 'WebSocketPushEnable', dataTypes: ['Email'] };
  link.send(enable);
  await link.ask(echo('enabled'));
  await server.deliver(ann, mail());
  const { pushState, changed } = await link.next();
  expect(changed).toEqual({ [client.accountId]: { Email: (await ann.call('Email/get', { ids: [] })).state } });

  link.send({ '@type': 'WebSocketPushDisable' });
  await link.ask(echo('disabled'));
  await server.deliver(ann, mail());
  const getState = ['Email/get', { accountId: client.accountId, ids: [] }, '0'];
  const { methodResponses } = await link.ask({ '@type': 'Request', using: [CORE, MAIL], methodCalls: [getState] });

  const caughtUp = await link.ask({ ...enable, pushState });
  expect(caughtUp.changed).toEqual({ [client.accountId]: { Email: methodResponses[0][1].state } });
});

test("a browser's WebSocket logs in with a token, and is closed when that is revoked", async () => {
  const { tokens } = (await server.stores()).directory;
  const token = await tokens.create(ann.account, 'app');
  using link = await connect({}, ['jmap', `bearer.${token.secret}`], { origin: APP });
  link.send({ '@type': 'WebSocketPushEnable', dataTypes: null });
  expect(await link.ask(echo('a'))).toMatchObject({ requestId: 'a' });

  await tokens.revoke(ann.account, token.id);
  expect([link.socket.protocol, (await link.closed)[0]]).toEqual(['jmap', 1008]);
});

test('a push subscription cannot point into the private network', async () => {
  server.dns.set('inside.test', 'A', ['127.0.0.1']);
  const create = { a: { deviceClientId: 'a', url: `https://inside.test:${server.settings.httpPort}/` } };
  const { notCreated } = await ann.call('PushSubscription/set', { create });
  expect(notCreated.a).toMatchObject({ type: 'invalidProperties', properties: ['url'] });
});

test('a server that drains closes its WebSockets', async () => {
  using link = await connect(ann);
  expect(await server.stop()).toBe(0);
  expect((await link.closed)[0]).toBe(1001);
});
