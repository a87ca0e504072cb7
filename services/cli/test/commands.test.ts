import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { mail, startServer } from '@postern/testkit';
import { afterAll, beforeAll, expect, test } from 'vitest';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server[Symbol.asyncDispose]());

async function postern(line, input) {
  const { code, stdout, stderr } = await server.cli(line.split(' '), input);
  if (code !== 0) throw new Error(stderr || stdout);
  return stdout;
}

async function importUsers(content) {
  const file = join(server.settings.dataDir, 'users.csv');
  await writeFile(file, content);
  return postern(`user import ${file}`);
}

const sessionStatus = async (authorization) =>
  (await fetch(`${server.url}/.well-known/jmap`, { headers: { authorization } })).status;
const logIn = (address, password) => sessionStatus(`Basic ${Buffer.from(`${address}:${password}`).toString('base64')}`);

test('a new domain and user take mail and log in at once, and again after being made anew', async () => {
  expect(await server.smtp.offer({ to: 'ann@grün.test', raw: mail() })).toMatch(/^55/);
  await postern('domain add Grün.test');
  await postern('domain add xn--grn-ioa.test');
  await postern('user add Ann@grün.test --password-stdin', 'first\n');

  expect(await server.smtp.offer({ to: 'ann@xn--grn-ioa.test', raw: mail() })).toMatch(/^250/);
  expect(await logIn('ANN@grün.test', 'first')).toBe(200);
  await server.drained();

  await expect(postern('user remove ann@grün.test')).rejects.toThrow(/--yes/);
  await postern('user remove ann@grün.test --yes');
  await postern('user add ann@grün.test --password-stdin', 'second');
  expect([await logIn('ann@grün.test', 'first'), await logIn('ann@grün.test', 'second')]).toEqual([401, 200]);
});

test('mistakes are explained', async () => {
  await expect(postern('user add ann@unknown.test')).rejects.toThrow(/postern domain add unknown.test/);
  await expect(postern('user add you@example.test')).rejects.toThrow(/already exists/);
  await expect(postern('alias add you@example.test you@example.test')).rejects.toThrow(/is a user/);
});

test('an alias reaches its users until it is removed', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  await postern(`alias add team@example.test ${ann.address} ${bob.address}`);
  await server.smtp.send({ to: ['team@example.test', ann.address], raw: mail() });
  await server.drained();

  expect([await ann.subjectsIn('inbox'), await bob.subjectsIn('inbox')]).toEqual([['Hello'], ['Hello']]);
  expect(await postern(`trace ${bob.address}`)).toMatch(/delivered to team@example.test/);
  await postern('alias remove team@example.test');
  expect(await server.smtp.offer({ to: 'team@example.test', raw: mail() })).toMatch(/^550 5.1.1/);
});

test('a token works until it is revoked', async () => {
  const ann = await server.addUser();
  const secret = (await postern(`token add ${ann.address} --name phone`)).trim();
  expect(await sessionStatus(`Bearer ${secret}`)).toBe(200);

  const [{ id }] = JSON.parse(await postern(`token list ${ann.address} --json`));
  await postern(`token revoke ${ann.address} ${id}`);

  expect(await sessionStatus(`Bearer ${secret}`)).toBe(401);
});

test('a spreadsheet of users is imported as it was saved', async () => {
  const saved = '\uFEFFStaff list;;\r\n;;\r\nE-Mail Address ;Password;Quota\r\n CY@example.test;"p;ß";1 GB\r\n;;\r\n';
  expect(await importUsers(Buffer.from(saved, 'utf16le'))).toBe('Added 1 users.\n');
  expect(await logIn('cy@example.test', 'p;ß')).toBe(200);
});

test('a bad row is named, and nobody is added', async () => {
  await expect(importUsers('address,password\ndi@example.test,x\n\nnot an address,x\n')).rejects.toThrow(
    /^Row 4: There is no mail address/,
  );
  expect(await postern('user list')).not.toContain('di@example.test');
});

test('trace tells a story by queue id, Message-ID or address, refusals included', async () => {
  const ann = await server.addUser();
  const queueId = await server.smtp.send({ to: ann.address, raw: mail({ messageId: 'Story@far.test' }) });
  await server.smtp.offer({ to: 'nobody@example.test', raw: mail() });
  await server.drained();

  for (const what of [queueId, '<Story@far.test>', ann.address.toUpperCase()]) {
    const story = JSON.parse(await postern(`trace ${what} --json`));
    expect(story).toMatchObject([
      { kind: 'accepted', queueId },
      { kind: 'delivered', detail: 'Inbox' },
    ]);
  }
  expect(await postern('trace nobody@example.test')).toMatch(/refused .*550 5.1.1/);
});

test('queue tail follows mail until Ctrl-C, also when ids jump as after a restore', async () => {
  const tail = server.spawn(['queue', 'tail']);
  let output = '';
  tail.stdout.on('data', (chunk) => (output += chunk));
  await once(tail.stderr, 'data');
  const { database } = await server.stores();
  await database`select setval('trace_id_seq', 86400000)`;

  const queueId = await server.smtp.send({ to: 'you@example.test', raw: mail() });

  await expect.poll(() => output).toMatch(new RegExp(`${queueId} accepted .*\n.*${queueId} delivered`));
  tail.kill('SIGINT');
  expect(await once(tail, 'exit')).toEqual([0, null]);
});

test('metrics count mail, and logs hold no body or secret', async () => {
  const ann = await server.addUser(undefined, { password: 'a-private-password' });
  await server.deliver(ann, mail({ subject: 'a-private-subject', body: 'a-private-body' }));
  await ann.subjectsIn('inbox');

  expect(await (await fetch(`${server.url}/metrics`)).text()).toMatch(
    /^postern_deliveries_total{outcome="delivered"} [1-9]/m,
  );
  expect(server.output).not.toContain('a-private');
});

test('verify finds wrong counts, quota and references, and repairs the first two', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, mail());
  const { database } = await server.stores();
  await database`update mailboxes set unread_emails = 7 where account_id = ${ann.account.id} and role = 'inbox'`;
  await database`update mail_accounts set used_bytes = -1 where account_id = ${ann.account.id}`;

  await expect(postern('verify')).rejects.toThrow(/quota counts -1 bytes.*\n.*unreadEmails 7, and should have 1/);
  expect(await postern('verify --repair')).toMatch(/no faults/);

  await database`update blobs set refs = 2 where hash = (select blob from emails where account_id = ${ann.account.id})`;
  await expect(postern('verify')).rejects.toThrow(/counts 2 references, and has 1/);
});
