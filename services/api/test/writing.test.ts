import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { errorOf, serverForFile, store } from './fixtures.ts';

const server = await serverForFile();

async function userWithEmail() {
  const user = await server.addUser();
  await server.deliver(user, mail());
  const [email] = await user.emailsIn('inbox');
  const current = async () => (await user.call('Email/get', { ids: [email.id] })).list[0];
  const update = (patch) => user.call('Email/set', { update: { [email.id]: patch } });
  return { user, email, current, update };
}

test('an account starts with six mailboxes', async () => {
  const { list } = await (await server.addUser()).call('Mailbox/get');
  expect(list.map(({ name, role }) => [name, role])).toEqual(
    ['Inbox', 'Drafts', 'Sent', 'Archive', 'Junk', 'Trash'].map((name) => [name, name.toLowerCase()]),
  );
});

test('keywords are patched in any letter case, or replaced', async () => {
  const { current, update } = await userWithEmail();
  await update({ 'keywords/$Seen': true, 'keywords/a~1b': true, 'keywords/__proto__': true });
  expect(Object.keys((await current()).keywords)).toEqual(['$seen', 'a/b', '__proto__']);
  await update({ 'keywords/$SEEN': null });
  expect(Object.keys((await current()).keywords)).toEqual(['a/b', '__proto__']);
  await update({ keywords: { $Flagged: true } });
  expect((await current()).keywords).toEqual({ $flagged: true });
});

test('an email moves to a mailbox made in the same request, and is destroyed', async () => {
  const { user, email, current } = await userWithEmail();
  const client = await user.jmap();
  const move = { 'mailboxIds/#child': true, [`mailboxIds/${await user.mailboxId('inbox')}`]: null };
  const [[, { created }]] = await client.request(
    ['Mailbox/set', { create: { child: { name: '2024', parentId: '#top' }, top: { name: 'Work' } } }],
    ['Email/set', { update: { [email.id]: move } }],
  );
  expect(created.child).toMatchObject({ parentId: created.top.id, totalEmails: 0, role: null });
  expect((await current()).mailboxIds).toEqual({ [created.child.id]: true });

  const result = await user.call('Email/set', { destroy: [email.id, 'nope'] });
  expect(result).toMatchObject({ destroyed: [email.id], notDestroyed: { nope: { type: 'notFound' } }, updated: null });
  expect(await current()).toBeUndefined();
  await expect(client.download(email.blobId)).rejects.toThrow('404');
});

test('one patch for many emails gives each its own outcome', async () => {
  const user = await server.addUser();
  const placements = [{ keywords: ['a'] }, {}, { keywords: ['a'], roles: ['inbox', 'sent'] }, { keywords: ['a'] }];
  await store(
    server,
    user,
    placements.map((placement) => ({ raw: mail(), ...placement })),
  );
  const [inbox, sent, trash] = await Promise.all(['inbox', 'sent', 'trash'].map((role) => user.mailboxId(role)));
  const patch = { 'keywords/b': true, [`mailboxIds/${inbox}`]: null, [`mailboxIds/${trash}`]: true };
  const update = Object.fromEntries((await user.emailsIn('inbox')).map(({ id }) => [id, patch]));
  await user.call('Email/set', { update });

  const emails = await user.emailsIn('trash');
  expect(emails.map(({ keywords }) => Object.keys(keywords).join())).toEqual(['a,b', 'b', 'a,b', 'a,b']);
  expect(emails.map(({ mailboxIds }) => Object.keys(mailboxIds))).toEqual([[trash], [trash], [sent, trash], [trash]]);
});

test('a whole email is a valid patch', async () => {
  const { email, current, update } = await userWithEmail();
  await update({ ...email, keywords: { $seen: true } });
  expect((await current()).keywords).toEqual({ $seen: true });
});

test('a bad patch is refused by its type, and changes nothing', async () => {
  const { email, current, update } = await userWithEmail();
  for (const [patch, expected] of [
    [{ mailboxIds: {} }, { type: 'invalidProperties', properties: ['mailboxIds'] }],
    [{ 'mailboxIds/nope': true }, { type: 'invalidProperties', properties: ['mailboxIds'] }],
    [{ 'keywords/a b': true }, { type: 'invalidProperties', properties: ['keywords'] }],
    [{ 'keywords/a': false }, { type: 'invalidProperties', properties: ['keywords'] }],
    [
      { subject: 'New', nope: null },
      { type: 'invalidProperties', properties: ['subject', 'nope'] },
    ],
    [{ keywords: {} }, { type: 'invalidPatch' }],
    [{ 'from/0/name': 'X' }, { type: 'invalidPatch' }],
  ]) {
    const { notUpdated, oldState, newState } = await update({ 'keywords/$seen': true, ...patch });
    expect(notUpdated[email.id]).toMatchObject(expected);
    expect(newState).toBe(oldState);
  }
  expect(await current()).toEqual(email);
});

test('of writers that race from one state, one wins', async () => {
  const { user, email } = await userWithEmail();
  const { state } = await user.call('Email/get', { ids: [] });
  const write = (keyword) =>
    errorOf(user, 'Email/set', { ifInState: state, update: { [email.id]: { [`keywords/${keyword}`]: true } } });

  const errors = await Promise.all(['a', 'b', 'c'].map(write));
  expect(errors.filter(Boolean)).toEqual(['stateMismatch', 'stateMismatch']);
});

test('mailboxes keep to the rules of their tree', async () => {
  const { user, current, update } = await userWithEmail();
  const { created, notCreated } = await user.call('Mailbox/set', {
    create: {
      top: { name: 'Work' },
      child: { name: 'Old', parentId: '#top' },
      twin: { name: 'Work' },
      loop: { name: 'Loop', parentId: '#loop' },
      counted: { name: 'Counted', totalEmails: 3 },
    },
  });
  const [top, child] = [created.top.id, created.child.id];
  expect(notCreated).toMatchObject({
    twin: { type: 'alreadyExists', existingId: top },
    loop: { type: 'invalidProperties', properties: ['parentId'] },
    counted: { type: 'invalidProperties', properties: ['totalEmails'] },
  });

  await update({ mailboxIds: { [child]: true } });
  const changes = { update: { [top]: { parentId: child }, [child]: { name: 'Older' } }, destroy: [top, child] };
  expect(await user.call('Mailbox/set', changes)).toMatchObject({
    updated: { [child]: null },
    notUpdated: { [top]: { type: 'invalidProperties' } },
    notDestroyed: { [top]: { type: 'mailboxHasChild' }, [child]: { type: 'mailboxHasEmail' } },
  });
  const tree = { sort: [{ property: 'name', isAscending: false }], filter: { hasAnyRole: false } };
  expect((await user.call('Mailbox/query', { ...tree, sortAsTree: true })).ids).toEqual([top, child]);
  expect((await user.call('Mailbox/query', { filter: { name: 'OLD' } })).ids).toEqual([child]);
  expect((await user.call('Mailbox/query', { filter: { name: 'OLD' }, filterAsTree: true })).ids).toEqual([]);

  const { destroyed } = await user.call('Mailbox/set', { destroy: [top, child], onDestroyRemoveEmails: true });
  expect(destroyed).toEqual([child, top]);
  expect(await current()).toBeUndefined();
});
