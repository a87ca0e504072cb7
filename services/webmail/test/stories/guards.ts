import { expect, test } from 'vitest';
import { server } from '../rig.ts';

const OWN_PAGE = { 'sec-fetch-site': 'same-origin' };

function call(method, path, headers, body?) {
  const content = body && { body: JSON.stringify(body), headers: { ...headers, 'content-type': 'application/json' } };
  return fetch(server.url + path, { method, headers, ...content });
}

const signIn = ({ address, password }, headers = OWN_PAGE) =>
  call('POST', '/webmail/session', headers, { address, password });
const cookieOf = async (user) => (await signIn(user)).headers.get('set-cookie').split(';')[0];
const statusWith = async (cookie, headers = OWN_PAGE) =>
  (await call('GET', '/v1/account', { cookie, ...headers })).status;

test('only our own page can get or spend the cookie', async () => {
  const user = await server.addUser();
  expect((await signIn(user)).headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Strict/);
  const cookie = await cookieOf(user);
  expect(await statusWith(cookie)).toBe(200);
  for (const headers of [
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
    { origin: 'http://127.0.0.1:1' },
  ]) {
    expect(await statusWith(cookie, headers)).toBe(401);
    expect((await signIn(user, headers)).status).toBe(403);
  }
  expect((await call('POST', '/v1/drafts', { cookie }, {})).status).toBe(401);
  expect((await call('GET', '/v1/admin/users', { cookie, ...OWN_PAGE })).status).toBe(403);
});

test('a session ends at sign-out and with the password, and a token cannot become one', async () => {
  const user = await server.addUser();
  const [first, second] = [await cookieOf(user), await cookieOf(user)];
  await call('DELETE', '/webmail/session', { cookie: first, ...OWN_PAGE });
  expect([await statusWith(first), await statusWith(second)]).toEqual([401, 200]);

  const { authorization, password } = user;
  const { secret } = await (
    await call('POST', '/v1/account/tokens', { authorization }, { name: 'App', password })
  ).json();
  expect((await signIn({ address: user.address, password: secret })).status).toBe(403);
  expect((await call('POST', '/v1/account/tokens', { authorization }, { name: 'More', password: secret })).status).toBe(
    403,
  );
  const changed = await call(
    'PUT',
    '/v1/account/password',
    { authorization, cookie: 'postern=x' },
    { password, newPassword: 'another password' },
  );
  expect([changed.status, changed.headers.get('set-cookie'), await statusWith(second)]).toEqual([204, null, 401]);
});

test('registration is closed for other domains, reserved names and tags', async () => {
  const register = async (local, domain) =>
    (await call('POST', '/webmail/registration', OWN_PAGE, { local, domain, password: 'a long password' })).status;
  await (await server.stores()).directory.domains.add('closed.test');
  expect(await register('anyone', 'closed.test')).toBe(403);
  expect(await register('Postmaster', 'example.test')).toBe(409);
  expect(await register('you+bank', 'example.test')).toBe(400);
});
