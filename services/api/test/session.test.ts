import { mail } from '@postern/testkit';
import { JamClient } from 'jmap-jam';
import { expect, test } from 'vitest';
import { CORE, get, MAIL, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const sessionUrl = `${server.url}/.well-known/jmap`;
const basic = (name, password) => ({ authorization: `Basic ${Buffer.from(`${name}:${password}`).toString('base64')}` });

test('the session describes the account, with absolute URLs for whichever name the client used', async () => {
  const { address, authorization } = await server.addUser();
  for (const name of ['127.0.0.1', 'localhost']) {
    const host = `${name}:${server.settings.httpPort}`;
    const session = JSON.parse((await get(sessionUrl, { authorization, host })).body);

    expect(session.username).toBe(address);
    expect(Object.keys(session.capabilities)).toEqual(expect.arrayContaining([CORE, MAIL]));
    expect(session.accounts[session.primaryAccounts[MAIL]]).toMatchObject({ name: address, isReadOnly: false });
    for (const url of ['apiUrl', 'downloadUrl', 'uploadUrl', 'eventSourceUrl']) {
      expect(new URL(session[url]).origin).toBe(`http://${host}`);
    }
    expect(session.downloadUrl).toMatch(/\{accountId\}.*\{blobId\}.*\{name\}.*\{type\}/);
  }
});

test.each([undefined, 'Basic', 'Basic !!!', `Basic ${btoa('a\0b@example.test:x')}`, 'Bearer nope', 'Digest x'])(
  'the authorization %s gets a challenge',
  async (authorization) => {
    const { status, headers } = await get(sessionUrl, authorization ? { authorization } : {});
    expect(status).toBe(401);
    expect(headers['www-authenticate']).toMatch(/Basic.*Bearer/);
  },
);

test('a password may hold colons and accents, and the address any letter case', async () => {
  const { address } = await server.addUser(undefined, { password: 'crème:brûlée:1' });
  expect((await get(sessionUrl, basic(address.toUpperCase(), 'crème:brûlée:1'))).status).toBe(200);
});

test('a token works as Bearer and as an app password until it is revoked', async () => {
  const ann = await server.addUser();
  const { directory } = await server.stores();
  const { id, secret } = await directory.tokens.create(ann.account, 'phone');
  const ways = [{ authorization: `Bearer ${secret}` }, basic(ann.address, secret)];
  const statuses = () => Promise.all(ways.map(async (headers) => (await get(sessionUrl, headers)).status));
  expect(await statuses()).toEqual([200, 200]);

  await directory.tokens.revoke(ann.account, id);
  await expect.poll(statuses).toEqual([401, 401]);
});

test('guessing slows the guesser, and not the user', async () => {
  const ann = await server.addUser();
  const guess = (password) => get(sessionUrl, basic(ann.address, password), '127.0.0.2');
  for (let tries = 0; tries < 10; tries++) expect((await guess(`guess ${tries}`)).status).toBe(401);

  const refused = await guess(ann.password);
  expect(refused.status).toBe(429);
  expect(Number(refused.headers['retry-after'])).toBeGreaterThan(0);
  expect((await get(sessionUrl, { authorization: ann.authorization })).status).toBe(200);
});

test('a phone that keeps trying an old password does not lock out the others at its address', async () => {
  const ann = await server.addUser();
  const logIn = async (password) => (await get(sessionUrl, basic(ann.address, password), '127.0.0.3')).status;
  const statuses = [];
  for (let tries = 0; tries < 12; tries++) statuses.push(await logIn('last year'));

  expect(statuses).toEqual([...Array(10).fill(401), 429, 429]);
  expect(await logIn(ann.password)).toBe(200);
});

test('a client behind an unlisted proxy is not spared TLS', async () => {
  const { authorization } = await server.addUser();
  const forwarded = { authorization, 'x-forwarded-for': '192.0.2.1', 'x-forwarded-proto': 'https' };
  const { status, body } = await get(sessionUrl, forwarded);
  expect(status).toBe(403);
  expect(body).toContain('POSTERN_TRUSTED_PROXIES');
});

test('jmap-jam lists, reads, flags and downloads mail', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, mail({ subject: 'Invoice 17' }));
  const { secret } = await (await server.stores()).directory.tokens.create(ann.account, 'jam');
  const jam = new JamClient({ sessionUrl, bearerToken: secret });
  const accountId = await jam.getPrimaryAccount();

  const [inbox] = await jam.api.Mailbox.query({ accountId, filter: { role: 'inbox' } });
  const [{ emails }] = await jam.requestMany((t) => {
    const found = t.Email.query({ accountId, filter: { inMailbox: inbox.ids[0] } });
    return { found, emails: t.Email.get({ accountId, ids: found.$ref('/ids') }) };
  });
  const [{ id, blobId, subject }] = emails.list;
  const [flagged] = await jam.api.Email.set({ accountId, update: { [id]: { 'keywords/$flagged': true } } });
  const download = await jam.downloadBlob({ accountId, blobId, mimeType: 'message/rfc822', fileName: 'a.eml' });

  expect(subject).toBe('Invoice 17');
  expect(flagged.updated).toEqual({ [id]: null });
  expect(await download.text()).toContain('Subject: Invoice 17');
});

test('probes need no login, and metrics are not for whoever comes through a proxy', async () => {
  await (await server.addUser()).call('Mailbox/get');
  expect((await get(`${server.url}/healthz`)).status).toBe(200);
  expect((await get(`${server.url}/readyz`)).status).toBe(200);
  expect((await get(`${server.url}/metrics`)).body).toContain('postern_jmap_call_seconds_count{method="Mailbox/get"}');
  expect((await get(`${server.url}/metrics`, { 'x-forwarded-for': '192.0.2.1' })).status).toBe(403);
});
