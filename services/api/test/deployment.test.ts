import { once } from 'node:events';
import { request } from 'node:http';
import { mail, startPostgres, startServer } from '@postern/testkit';
import { expect, test } from 'vitest';
import { errorOf, get, listen } from './fixtures.ts';

test('a public server takes logins over TLS or from a listed proxy, and from nowhere else', async () => {
  const env = {
    POSTERN_HOSTNAME: 'mail.example.test',
    POSTERN_PUBLIC_URL: 'https://mail.example.test:8443/',
    POSTERN_TRUSTED_PROXIES: '127.0.0.2',
    POSTERN_REGISTRATION_DOMAINS: 'example.test',
  };
  await using server = await startServer({ env, roles: ['api'] });
  await server.cli(['domain', 'add', 'example.test']);
  const { address, authorization } = await server.addUser();
  const url = `${server.url}/.well-known/jmap`;
  const from = (client, rest) => ({ 'x-forwarded-for': client, 'x-forwarded-proto': 'https', authorization, ...rest });

  const plain = await get(url);
  expect([plain.status, plain.headers['www-authenticate']]).toEqual([403, undefined]);
  expect((await get(url, from('192.0.2.1'))).status).toBe(403);
  expect((await get(url, from('192.0.2.1', { 'x-forwarded-proto': 'http' }), '127.0.0.2')).status).toBe(403);
  expect((await get(`${server.url}/readyz`)).status).toBe(200);

  const secure = await get(url.replace('http:', 'https:'), { authorization });
  expect(JSON.parse(secure.body).apiUrl).toBe('https://mail.example.test:8443/jmap/api');

  const stale = from('192.0.2.1', { authorization: `Basic ${btoa(`${address}:stale`)}` });
  for (let tries = 0; tries < 10; tries++) await get(url, stale, '127.0.0.2');
  expect((await get(url, stale, '127.0.0.2')).status).toBe(429);
  expect((await get(url, from('192.0.2.2'), '127.0.0.2')).status).toBe(200);

  const guessFrom = (client) => get(url, { ...stale, 'x-forwarded-for': client }, '127.0.0.2');
  for (let host = 1; host <= 10; host++) await guessFrom(`2001:db8:0:1::${host}`);
  expect((await guessFrom('2001:db8:0:1::99')).status).toBe(429);
  expect((await guessFrom('2001:db8:0:2::99')).status).toBe(401);

  async function registerFrom(client) {
    const headers = from(client, { 'sec-fetch-site': 'same-origin', 'content-type': 'application/json' });
    const asking = request(`${server.url}/webmail/registration`, {
      method: 'POST',
      headers,
      localAddress: '127.0.0.2',
    });
    asking.end(JSON.stringify({ local: 'postmaster', domain: 'example.test', password: 'a long password' }));
    const [response] = await once(asking, 'response');
    return response.resume().statusCode;
  }
  for (let host = 1; host <= 10; host++) await registerFrom(`2001:db8:0:1::${host}`);
  expect([await registerFrom('2001:db8:0:1::99'), await registerFrom('2001:db8:0:2::99')]).toEqual([429, 409]);
});

test('a node without the api role serves only the probes', async () => {
  await using server = await startServer({ roles: ['inbound'] });
  const paths = ['/healthz', '/readyz', '/metrics', '/.well-known/jmap'];
  const answers = await Promise.all(paths.map((path) => get(server.url + path)));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 404]);
});

test('while the database is away clients are told to try again, and afterwards push goes on until a drain ends it', async () => {
  await using postgres = await startPostgres();
  await using server = await startServer({ env: { POSTERN_DATABASE_URL: postgres.url } });
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  using stream = await listen(await ann.jmap());
  expect(await errorOf(ann, 'Mailbox/get', {})).toBeUndefined();

  await postgres.stop();
  const [failure, login] = await Promise.all([
    errorOf(ann, 'Mailbox/get', {}).catch((error) => error.message),
    get(`${server.url}/.well-known/jmap`, { authorization: bob.authorization }),
  ]);
  // Which of the two depends on whether Ann's login is still remembered.
  expect(failure).toMatch(/^serverUnavailable$|: 503 /);
  expect([login.status, login.headers['retry-after']]).toEqual([503, '5']);
  expect((await get(`${server.url}/readyz`)).status).toBe(503);
  expect((await get(`${server.url}/healthz`)).status).toBe(200);

  await postgres.start();
  // One message, so that a try which was kept in spite of its 451 does not make two.
  const raw = mail();
  await expect.poll(() => server.smtp.offer({ to: ann.address, raw })).toMatch(/^250/);
  await expect.poll(() => stream.events.length).toBe(1);

  expect(await server.stop()).toBe(0);
  await expect.poll(() => stream.hasEnded).toBe(true);
});
