import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { addUsers } from '@postern/stores';
import { converse, mail, startServer, TestUser } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { readUsersFile } from '../src/read-users-file.ts';

// Made by `openssl passwd` and libxcrypt.
const HASHES = [
  ['0123456789abcdef0123456789abcdef', '$5$rounds=1200$s+lt$ObKQVx49C9BuDgPUtpAyFzmLWUYbVQ2nlVjXJ/s3l18'],
  [
    'Grüße',
    '{SHA512-CRYPT}$6$saltstring$dvMs6hEDM4m65xfrofu1FtaNZj0hf1UuMLcMdyJii77rWIUdrO0hzD7OuxcVIhqAHYEA.nKGg0MtMjnHF35vw.',
  ],
  ['pw', '$2y$04$abcdefghijklmnopqrstuuyvPXIbu7xe6/CED2DzX8z6Si09MlzlW'],
];

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const stores = await server.stores();

function usersIn(text) {
  const path = join(server.settings.dataDir, 'users.csv');
  writeFileSync(path, text);
  return readUsersFile(path).then(({ users }) => users);
}

test('suspension ends open connections at once, while mail still arrives', async () => {
  const ann = await server.addUser();
  const headers = { authorization: ann.authorization };
  const { eventSourceUrl } = await (await fetch(`${server.url}/.well-known/jmap`, { headers })).json();
  const url = eventSourceUrl.replace('{types}', '*').replace('{closeafter}', 'no').replace('{ping}', '0');
  const push = await fetch(url, { headers });
  expect(push.status).toBe(200);
  using submission = await converse(server.settings.submissionPort);
  expect(await submission.say(`AUTH PLAIN ${btoa(`\0${ann.address}\0${ann.password}`)}`)).toMatch(/^235/);
  let heard = '';
  const imap = connect(server.settings.imapPort, '127.0.0.1').on('data', (chunk) => (heard += String(chunk)));
  imap.write(`a LOGIN ${ann.address} ${ann.password}\r\n`);
  await expect.poll(() => heard).toContain('a OK');
  const ended = Promise.all([once(imap, 'close'), push.text()]);

  expect(await server.cli(['user', 'suspend', ann.address])).toMatchObject({ code: 0 });
  expect(await submission.reply()).toMatch(/^421/);
  await ended;
  expect((await fetch(url, { headers })).status).toBe(401);

  await server.deliver(ann, mail({ subject: 'Meanwhile' }));
  await stores.directory.accounts.setSuspended(ann.account, false);
  await expect.poll(async () => (await fetch(`${server.url}/.well-known/jmap`, { headers })).status).toBe(200);
  expect(await ann.subjectsIn('inbox')).toEqual(['Meanwhile']);
});

test('a renamed user keeps their mail and their old address, and the audit log tells of it', async () => {
  const [ann, bob] = [await server.addUser('ann@example.test'), await server.addUser()];
  const [{ id }] = (await ann.call('Identity/get')).list;
  await ann.call('Identity/set', { update: { [id]: { textSignature: 'Ann' } } });
  expect(await server.cli(['user', 'rename', ann.address, bob.address])).toMatchObject({ code: 1 });
  await server.cli(['user', 'rename', ann.address, 'Ann.Roe@example.test']);
  await server.deliver(ann, mail({ subject: 'To the old name' }));
  const renamed = new TestUser(server.url, { ...ann.account, address: 'ann.roe@example.test' }, ann.password);
  expect(await renamed.subjectsIn('inbox')).toEqual(['To the old name']);
  const { list } = await renamed.call('Identity/get');
  expect(list.at(-1)).toMatchObject({ email: 'ann.roe@example.test', textSignature: 'Ann' });

  expect(JSON.parse((await server.cli(['audit', 'ANN@example.test', '--json'])).stdout)).toMatchObject([
    { action: 'postern user rename ann@example.test Ann.Roe@example.test', outcome: 'done' },
    { outcome: `failed: ${bob.address} already exists.` },
  ]);
});

test("an admin's request is audited, without the password", async () => {
  const admin = await server.addUser(undefined, { isAdmin: true });
  const response = await fetch(`${server.url}/v1/admin/users`, {
    method: 'POST',
    headers: { authorization: admin.authorization, 'content-type': 'application/json' },
    body: JSON.stringify({ address: 'new@example.test', password: 'a long password' }),
  });
  expect(response.ok).toBe(true);
  expect(await stores.directory.audit.list({ limit: 1 })).toMatchObject([
    {
      actor: `${admin.address} from 127.0.0.1`,
      action: 'POST /v1/admin/users {"address":"new@example.test","password":"***"}',
      outcome: 'done',
    },
  ]);
});

test('an admin can suspend others over the API, and not themselves', async () => {
  const [admin, ann] = [await server.addUser(undefined, { isAdmin: true }), await server.addUser()];
  const headers = { authorization: admin.authorization, 'content-type': 'application/json' };
  const suspend = ({ address }) =>
    fetch(`${server.url}/v1/admin/users/${address}`, { method: 'PATCH', headers, body: '{"isSuspended":true}' });
  expect([(await suspend(admin)).status, (await suspend(ann)).status]).toEqual([409, 204]);
  const listing = await fetch(`${server.url}/v1/admin/users?q=${ann.address}`, { headers });
  expect(await listing.json()).toMatchObject({ users: [{ isSuspended: true }] });
});

test.each(HASHES)('the hash of %s from another server works, and is replaced at login', async (password, hash) => {
  const address = `h${password.length}@example.test`;
  const [account] = await addUsers(stores, await usersIn(`address,password\n${address},${hash}\n`));
  const { logins } = stores.directory;
  for (const wrong of [hash, `${password}x`])
    expect(await logins.withPassword(address, wrong, 'a')).toEqual({ kind: 'wrong' });

  for (const login of await Promise.all(['b', 'c'].map((client) => logins.withPassword(address, password, client))))
    expect(await logins.resume(account.id, login.credential)).toMatchObject({ kind: 'ok' });
  const [{ passwordHash }] = await stores.database`select password_hash from accounts where id = ${account.id}`;
  expect(passwordHash).toMatch(/^\$argon2id\$/);
});

test.each([
  'address,password,quota,admin,aliases\nx@example.test,pw,1.5GB,yes,"a@example.test, b@example.test"',
  'sep=;\r\nStaff\r\n\r\nE-Mail;Password;Quota (GB);Admin;Alias;;\r\nx@example.test;pw;1,5;TRUE;a@example.test b@example.test;;\r\n;;;;',
  'Aliases, Email address, Password, Quota, Admin\na@example.test;b@example.test, x@example.test, pw, 1536 MB, x',
  'address, password, quota, admin, aliases\nx@example.test, "pw", "1,5GB", yes, "a@example.test, b@example.test"',
  'address;password;quota (KB);admin;aliases\nx@example.test;pw;1.572.864;1;a@example.test b@example.test',
  'address;password;quota;admin;aliases\nx@example.test;pw;1\u00a0536,0 MB;1;a@example.test b@example.test',
])('the users file %j is read', async (text) => {
  const aliases = ['a@example.test', 'b@example.test'];
  expect(await usersIn(text)).toMatchObject([
    { address: 'x@example.test', password: 'pw', quotaBytes: 1.5 * 2 ** 30, isAdmin: true, aliases },
  ]);
});

test("a Google Workspace file gives each user's whole name, on one line", async () => {
  const header = 'First Name [Required],Last Name [Required],Email Address [Required],Password [Required]';
  expect(await usersIn(`${header}\n"Front\n",Bu\u0308ro,x@example.test,pw`)).toMatchObject([{ name: 'Front Büro' }]);
});

test.each([
  ['Total,,35GB', 'no mail address'],
  ['y@example.test,****', 'hidden by the export'],
  ['y@example.test,"pw\nmore"', 'line break'],
  ['y@example.test,pw,15', 'not a size'],
  ['y@example.test,pw,"1,500 MB"', 'two ways'],
  ['y@example.test,1.23457E+11', 'number or a formula'],
  ['y@example.test,', 'password is missing'],
  ['y@example.test,$1$saltsalt$qjXMvbEw8oaL.CzflDtaK/', 'not bcrypt'],
  ['y@example.test,{PLAIN-MD5}5f4dcc3b5aa765d61d8327deb882cf99', 'not bcrypt'],
  ['y@example.test,{CRYPT}abJnggxhB/yWI', 'not bcrypt'],
  ['y@example.test,{PLAIN}secret', 'not bcrypt'],
  [`y@example.test,!${HASHES[0][1]}`, 'not bcrypt'],
  ['y\u200b@example.test,pw', 'U\\+200B'],
  ['FIRST@example.test,pw', 'already exists'],
])('the row %j is named, and nobody is added', async (row, cause) => {
  const adding = usersIn(`address,password,quota\nfirst@example.test,pw\n${row}`).then((users) =>
    addUsers(stores, users),
  );
  await expect(adding).rejects.toThrow(new RegExp(`^Row 3: .*${cause}`));
  expect(await stores.directory.accounts.find('first@example.test')).toBeUndefined();
});
