import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { loadCertificate, masterKeyPath } from '@postern/platform';
import { JmapClient, mail, startPostgres, startServer, TestServer } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { errorOf, store } from './fixtures.ts';

const cleanUp = new AsyncDisposableStack();
afterAll(() => cleanUp.disposeAsync());

// A push service on loopback, and two API nodes on one database that trust its certificate.
const postgres = cleanUp.use(await startPostgres());
const env = { POSTERN_DATABASE_URL: postgres.url, POSTERN_ALLOW_PRIVATE_TARGETS: 'true' };
const server = cleanUp.use(await TestServer.create(env));
const { current: pair } = await loadCertificate({ dataDir: server.settings.dataDir, hostname: 'push.test' });
server.env.NODE_EXTRA_CA_CERTS = join(server.settings.dataDir, 'push.pem');
await writeFile(server.env.NODE_EXTRA_CA_CERTS, pair.cert);
await server.start({ roles: ['api'] });
const { POSTERN_DATA_DIR, NODE_EXTRA_CA_CERTS } = server.env;
const shared = { POSTERN_DATA_DIR, NODE_EXTRA_CA_CERTS, POSTERN_MASTER_KEY_FILE: masterKeyPath(server.settings) };
const other = cleanUp.use(await startServer({ roles: ['api'], env: { ...env, ...shared } }));
for (const node of [server, other]) node.dns.set('push.test', 'A', ['127.0.0.1']);

const devices = new Map();
const service = createServer(pair, async (request, response) => {
  const device = devices.get(request.url);
  const status = device.statuses.shift() ?? 201;
  device.posts.push({ headers: request.headers, body: await buffer(request), status });
  response.writeHead(status).end();
});
await once(service.listen(0, '127.0.0.1'), 'listening');
cleanUp.defer(() => void service.close());
const origin = `https://push.test:${service.address().port}`;

async function subscribe(client, { open = (body) => body, ...details } = {}) {
  const path = `/${devices.size}`;
  const device = { posts: [], statuses: [], messages: () => device.posts.map(({ body }) => JSON.parse(open(body))) };
  devices.set(path, device);
  const create = { s: { deviceClientId: 'phone', url: origin + path, ...details } };
  const { id } = (await client.call('PushSubscription/set', { create })).created.s;
  await expect.poll(() => device.posts.length).toBe(1);

  const [{ verificationCode }] = device.messages();
  const update = (patch) => client.call('PushSubscription/set', { update: { [id]: patch } });
  const states = () => device.messages().flatMap(({ changed }) => changed?.[client.accountId] ?? []);
  return Object.assign(device, { id, update, states, verify: () => update({ verificationCode }) });
}

async function newMail(user) {
  await store(server, user, [{ raw: mail() }]);
  const { epoch, historyId } = await (await server.stores()).mailstore.reader(user.account).state();
  return `${epoch}-${historyId}`;
}

const idsOf = async (client) => (await client.call('PushSubscription/get')).list.map(({ id }) => id);

test('nothing but the code is sent until the client shows it, and then only the types asked for', async () => {
  const ann = await server.addUser();
  const [phone, witness] = [await subscribe(await ann.jmap(), { types: ['Email'] }), await subscribe(await ann.jmap())];
  await witness.verify();
  const state = await newMail(ann);
  await expect.poll(() => witness.states()).toHaveLength(1);

  expect(phone.messages()).toEqual([
    { '@type': 'PushVerification', pushSubscriptionId: phone.id, verificationCode: expect.any(String) },
  ]);
  const { notUpdated } = await phone.update({ verificationCode: 'guess' });
  expect(notUpdated[phone.id]).toMatchObject({ type: 'invalidProperties', properties: ['verificationCode'] });

  await phone.verify();
  await expect.poll(() => phone.states()).toEqual([{ Email: state }]);
});

test('with keys, a push is encrypted for the device and signed with the key in the session', async () => {
  const client = await (await server.addUser()).jmap();
  const device = createECDH('prime256v1');
  const [publicKey, auth] = [device.generateKeys(), randomBytes(16)];
  // RFC 8291 §3.4.
  function open(body) {
    const [salt, serverKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), publicKey, serverKey]);
    const secret = hkdfSync('sha256', device.computeSecret(serverKey), auth, info, 32);
    const derive = (name, length) =>
      Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${name}\0`, length));
    const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
    cipher.setAuthTag(sealed.subarray(-16));
    return Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]).subarray(0, -1);
  }
  const keys = { p256dh: publicKey.toString('base64url'), auth: auth.toString('base64url') };
  const phone = await subscribe(client, { keys, open });

  const [{ headers }] = phone.posts;
  expect(headers).toMatchObject({ 'content-encoding': 'aes128gcm', ttl: expect.any(String) });
  const [, signed, claims, signature, named] = /^vapid t=(.+\.(.+))\.(.+), k=(.+)$/.exec(headers.authorization);
  expect(named).toBe(client.session.capabilities['urn:ietf:params:jmap:webpush-vapid'].applicationServerKey);
  expect(JSON.parse(Buffer.from(claims, 'base64url')).aud).toBe(origin);
  const [x, y] = [1, 33].map((at) => Buffer.from(named, 'base64url').toString('base64url', at, at + 32));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const isSigned = verify('sha256', signed, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url'));
  expect(isSigned).toBe(true);
});

test('a subscription outlasts a suspension', async () => {
  const ann = await server.addUser();
  const { directory, database } = await server.stores();
  const phone = await subscribe(await ann.jmap());
  await phone.verify();

  await directory.accounts.setSuspended(ann.account, true);
  for (const node of [server, other]) {
    const headers = { authorization: ann.authorization };
    await expect.poll(async () => (await fetch(`${node.url}/jmap/session`, { headers })).status).not.toBe(200);
  }
  await database`update push_subscriptions set check_at = 0 where account_id = ${ann.account.id}`;
  await newMail(ann);
  const atRest = () => database`
    select from push_subscriptions where account_id = ${ann.account.id} and check_at > ${Date.now() + 600_000}`;
  await expect.poll(atRest).toHaveLength(1);
  expect(phone.states()).toEqual([]);

  await directory.accounts.setSuspended(ann.account, false);
  await expect.poll(async () => (await newMail(ann)) && phone.states().length).toBeGreaterThan(0);
});

test('a subscription belongs to the login that made it, hides its URL, and ends with that login', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const { directory, database } = await server.stores();
  const token = await directory.tokens.create(ann.account, 'phone');
  const client = await JmapClient.connect(server.url, `Bearer ${token.secret}`);
  const phone = await subscribe(client);
  await phone.verify();

  expect([await idsOf(client), await idsOf(ann), await idsOf(bob)]).toEqual([[phone.id], [], []]);
  for (const user of [ann, bob]) {
    const { notDestroyed } = await user.call('PushSubscription/set', { destroy: [phone.id] });
    expect(notDestroyed[phone.id].type).toBe('notFound');
  }
  expect(await errorOf(ann, 'PushSubscription/get', { properties: ['url'] })).toBe('forbidden');

  await directory.tokens.revoke(ann.account, token.id);
  await expect.poll(() => idsOf(client).catch(String)).toMatch(/401/);
  await newMail(ann);
  await expect
    .poll(() => database`select from push_subscriptions where account_id = ${ann.account.id}`)
    .toHaveLength(0);
  expect(phone.posts).toHaveLength(1);
});

test('a refused push is tried again, and an endpoint that has gone is forgotten', async () => {
  const ann = await server.addUser();
  const [busy, gone] = [await subscribe(await ann.jmap()), await subscribe(await ann.jmap())];
  busy.statuses.push(429);
  gone.statuses.push(410);
  await Promise.all([busy.verify(), gone.verify()]);
  await newMail(ann);

  await expect.poll(() => busy.posts.map(({ status }) => status)).toEqual([201, 429, 201]);
  await expect.poll(() => idsOf(ann)).toEqual([busy.id]);
});

test('a wrong subscription is refused by property, and a long life is cut short', async () => {
  const ann = await server.addUser();
  const valid = { deviceClientId: 'phone', url: `${origin}/unused` };
  const create = {
    url: { ...valid, url: 'http://push.test/' },
    keys: { ...valid, keys: { p256dh: 'BAAA', auth: 'AAAA' } },
    verificationCode: { ...valid, verificationCode: 'mine' },
    deviceClientId: { ...valid, deviceClientId: 'a\0b' },
    expires: { ...valid, expires: '2001-01-01T00:00:00Z' },
  };
  const { notCreated } = await ann.call('PushSubscription/set', { create });
  for (const name of Object.keys(create)) expect(notCreated[name].properties).toEqual([name]);

  const phone = await subscribe(await ann.jmap());
  const { updated } = await phone.update({ expires: '2999-01-01T00:00:00Z' });
  expect(Math.round((Date.parse(updated[phone.id].expires) - Date.now()) / 86_400_000)).toBe(30);
});

test('two nodes push each change once, and a change made while both were down is pushed after a start', async () => {
  const ann = await server.addUser();
  // Each node is told of a subscription, so both are sending.
  const phones = [
    await subscribe(await ann.jmap(), { types: ['Email'] }),
    await subscribe(await JmapClient.connect(other.url, ann.authorization), { types: ['Email'] }),
  ];
  for (const phone of phones) await phone.verify();
  const expected = [];
  const expectPushed = () => expect.poll(() => phones.map(({ states }) => states())).toEqual([expected, expected]);
  for (let count = 0; count < 2; count++) {
    expected.push({ Email: await newMail(ann) });
    await expectPushed();
  }

  await Promise.all([server.stop(), other.stop()]);
  expected.push({ Email: await newMail(ann) });
  await server.start({ roles: ['api'] });
  await expectPushed();
});
