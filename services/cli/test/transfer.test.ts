import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mail, startServer } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const scratch = join(server.settings.dataDir, 'scratch');
mkdirSync(scratch);

function mbox(name, entries) {
  const text = entries.map(([date, raw]) => `From 77@xxx ${date}\n${raw.replaceAll('\r\n', '\n')}\n`).join('');
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

async function run(...args) {
  const { code, stdout, stderr } = await server.cli(args);
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout;
}

/** All that a client can see of an account, without its ids. */
async function contentsOf(user) {
  const { list } = await user.call('Mailbox/get');
  const pathOf = ({ name, parentId }) => (parentId ? `${pathOf(list.find(({ id }) => id === parentId))}>` : '') + name;
  const contents = {};
  for (const mailbox of list) {
    const { role, name, totalThreads } = mailbox;
    const emails = await user.emailsIn(role ?? name, { properties: ['receivedAt', 'keywords'] });
    const texts = (await user.messagesIn(role ?? name)).map(String);
    const messages = emails.map(({ receivedAt, keywords }, index) => ({ receivedAt, keywords, text: texts[index] }));
    contents[pathOf(mailbox)] = { role, totalThreads, messages };
  }
  return contents;
}

test('an mbox out of date order keeps its times, and gets UIDs in order of date', async () => {
  const ann = await server.addUser();
  const source = mbox('dates.mbox', [
    ['Tue Mar 05 09:00:00 +0000 2019', mail({ subject: 'Second' })],
    ['Mon Jan 01 08:00:00 +0100 2018', mail({ subject: 'First' })],
    ['Wed Jan 01 00:00:00 +0000 2020', mail({ subject: 'Third' })],
  ]);
  await run('import', ann.address, source);

  expect(await ann.emailsIn('inbox', { properties: ['subject', 'receivedAt'] })).toMatchObject([
    { subject: 'First', receivedAt: '2018-01-01T07:00:00Z' },
    { subject: 'Second', receivedAt: '2019-03-05T09:00:00Z' },
    { subject: 'Third', receivedAt: '2020-01-01T00:00:00Z' },
  ]);
  const { database } = await server.stores();
  const rows = await database`select uid from memberships where account_id = ${ann.account.id} order by received_at`;
  expect(rows.map(({ uid }) => uid)).toEqual([1, 2, 3]);
});

test("Takeout's labels become folders, a body line splits nothing, and a second run adds nothing", async () => {
  const ann = await server.addUser();
  const headers = { 'X-Gmail-Labels': 'Inbox,Unread,Work/2020' };
  const source = mbox('takeout.mbox', [
    ['Tue Mar 05 09:00:00 +0000 2019', mail({ headers, body: 'Hi\n\nFrom now on\n>From here' })],
    ['Tue Mar 05 09:00:01 +0000 2019', mail({ messageId: null, headers: { 'X-Gmail-Labels': 'Spam' } })],
    ['Tue Mar 05 09:00:02 +0000 2019', mail({ headers: { 'X-Gmail-Labels': 'a/'.repeat(60) } })],
  ]);
  expect(await run('import', ann.address, source)).toMatch(/Skipped .*takeout.mbox, byte \d+: .*50 deep.\nAdded 2 /);

  const [email] = await ann.emailsIn('inbox');
  expect(email.keywords).toEqual({});
  expect(Object.keys(email.mailboxIds)).toEqual([await ann.mailboxId('inbox'), await ann.mailboxId('2020')]);
  expect(String((await ann.messagesIn('2020'))[0])).toMatch(/\r\n\r\nHi\r\n\r\nFrom now on\r\nFrom here\r\n$/);
  expect(await ann.emailsIn('junk')).toMatchObject([{ keywords: { $seen: true } }]);

  const { state } = await ann.call('Email/get', { ids: [] });
  expect(JSON.parse(await run('import', ann.address, source, '--json'))).toMatchObject({ added: 0, alreadyHere: 2 });
  expect(await ann.call('Email/get', { ids: [] })).toMatchObject({ state });
});

test('a second run leaves alone what the user has deleted or moved, unless asked', async () => {
  const ann = await server.addUser();
  const entries = ['Deleted', 'Moved', 'Kept', 'New'].map((subject, day) => [
    `Tue Mar 1${day} 09:00:00 2019`,
    mail({ subject }),
  ]);
  await run('import', ann.address, mbox('twice.mbox', entries.slice(0, 3)));
  const [deleted, moved] = await ann.emailsIn('inbox');
  const mailboxIds = { [await ann.mailboxId('trash')]: true };
  await ann.call('Email/set', { destroy: [deleted.id], update: { [moved.id]: { mailboxIds } } });

  const source = mbox('twice.mbox', entries);
  expect(await run('import', ann.address, source)).toMatch(/Added 1 messages; 2 were already.*\n1 were left out/);
  expect(await ann.subjectsIn('inbox')).toEqual(['Kept', 'New']);
  await run('import', ann.address, source, '--again');
  expect(await ann.subjectsIn('inbox')).toEqual(['Deleted', 'Moved', 'Kept', 'New']);
});

async function busyUser() {
  const user = await server.addUser();
  const headers = { 'X-Gmail-Labels': 'Sent,Starred,"Büro, v1.2/2020"', 'X-Keywords': 'later' };
  const source = mbox(`${user.account.id}.mbox`, [
    ['Tue Mar 05 09:00:00 2019', mail({ messageId: 'a@far.test', headers, body: '>>From me' })],
  ]);
  await run('import', user.address, source);
  // One by one, so that their UIDs are in the order of their times, which IMAP gives only to the second.
  await server.deliver(user, mail({ references: ['a@far.test'] }));
  await server.deliver(user, mail({ messageId: null, body: 'x'.repeat(300_000) }));
  await user.call('Mailbox/set', { create: { a: { name: 'Empty' } } });
  return user;
}

test.each(['out.mbox', 'out'])('import, export to %s and import again gives the same mailbox', async (name) => {
  const [ann, bob] = [await busyUser(), await server.addUser()];
  await ann.call('Mailbox/set', { update: { [await ann.mailboxId('sent')]: { name: 'Gesendet' } } });
  expect(await run('export', ann.address, join(scratch, name))).toContain('Wrote 3 messages');

  await run('import', bob.address, join(scratch, name));
  expect(await contentsOf(bob)).toEqual(await contentsOf(ann));
  expect(await run('import', ann.address, join(scratch, name))).toContain('Added 0 messages');
  expect(await server.cli(['export', ann.address, join(scratch, name)])).toMatchObject({ code: 1 });
});

test('an import that meets the quota says so, and is resumed', async () => {
  const ann = await server.addUser(undefined, { quotaBytes: 60_000 });
  const entries = Array.from({ length: 600 }, () => ['Tue Mar 05 09:00:00 2019', mail()]);
  const source = mbox('many.mbox', entries);
  const first = await server.cli(['import', ann.address, source]);
  const added = Number(/reached its quota .* after (\d+) messages/.exec(first.stderr)?.[1]);
  expect(added).toBeGreaterThan(256);

  await (await server.stores()).directory.accounts.update(ann.account, { quotaBytes: 2 ** 20 });
  expect(await run('import', ann.address, source)).toContain(`Added ${600 - added} messages; ${added} were already`);
  expect(await (await server.stores()).mailstore.verify()).toEqual([]);
});

test('a live IMAP account is copied with its folders, flags and dates, and left unchanged', async () => {
  const [ann, bob] = [await busyUser(), await server.addUser()];
  const before = await contentsOf(ann);
  const source = (password = '') => `imap://${ann.address}${password}@127.0.0.1:${server.settings.imapPort}`;
  expect((await server.cli(['import', bob.address, source(':hunter2')])).stderr).toContain('Could not log in');
  const [entry] = await (await server.stores()).directory.audit.list({ limit: 1 });
  expect(entry.action).toContain(`${ann.address}:***@127.0.0.1`);

  const result = await server.cli(['import', bob.address, source(), '--password-stdin'], ann.password);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('Added 3 messages') });
  const toTheSecond = (contents) => JSON.parse(JSON.stringify(contents).replace(/\.\d+Z"/g, 'Z"'));
  expect(toTheSecond(await contentsOf(bob))).toEqual(toTheSecond(before));
  expect(await contentsOf(ann)).toEqual(before);
});

test('an IMAP folder deep in the tree stays there, though it has the name of a special one', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  await ann.call('Mailbox/set', { destroy: [await ann.mailboxId('trash')] });
  const create = { top: { name: 'Clients' }, deep: { name: 'Trash', parentId: '#top' } };
  const { created } = await ann.call('Mailbox/set', { create });
  await ann.call('Email/set', { create: { a: { subject: 'Kept', mailboxIds: { [created.deep.id]: true } } } });

  const source = `imap://${ann.address}@127.0.0.1:${server.settings.imapPort}`;
  expect(await server.cli(['import', bob.address, source, '--password-stdin'], ann.password)).toMatchObject({
    code: 0,
  });
  const { list } = await bob.call('Mailbox/get');
  expect(list.filter(({ totalEmails }) => totalEmails > 0)).toMatchObject([
    { name: 'Trash', role: null, parentId: expect.any(String) },
  ]);
});
