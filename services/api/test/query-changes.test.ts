import { expireHistory } from '@postern/mailstore';
import { mail } from '@postern/testkit';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { errorOf, serverForFile, store } from './fixtures.ts';

const server = await serverForFile();
const { mailstore } = await server.stores();
const ROLES = ['inbox', 'archive', 'trash'];

/** What a client does with the answer (RFC 8620 §5.6). */
function splice(ids, { removed, added }) {
  const list = ids.filter((id) => !removed.includes(id));
  for (const { id, index } of added) list.splice(index, 0, id);
  return list;
}

/** Asks for each query afresh, and checks that every list kept from earlier can be brought up to it. */
async function expectToCatchUp(user, type, queries, moments) {
  const client = await user.jmap();
  const ask = async (calls) => (await client.request(...calls)).map(([, result]) => result);
  const fresh = await ask(queries.map((query) => [`${type}/query`, query]));
  for (const moment of moments) {
    const since = (index) => ({ sinceQueryState: moment[index].queryState, calculateTotal: index % 2 === 0 });
    const answers = await ask(queries.map((query, index) => [`${type}/queryChanges`, { ...query, ...since(index) }]));
    for (const [index, answer] of answers.entries()) {
      const { ids, queryState } = fresh[index];
      expect({ query: queries[index], ids: splice(moment[index].ids, answer) }).toEqual({ query: queries[index], ids });
      expect([answer.newQueryState, answer.total]).toEqual([queryState, index % 2 === 0 ? ids.length : undefined]);
    }
  }
  return fresh;
}

async function mailboxesOf(user) {
  return Promise.all(ROLES.map((role) => user.mailboxId(role)));
}

/** Few roots, so that threads grow, and a message with two of them merges two. */
function message(a, b, isJoining = false) {
  const references = [a, ...(isJoining ? [b] : [])].map((root) => `${root % 6}@far.test`);
  const raw = mail({ references, body: `${b % 2 ? 'odd' : 'even'} ${'x'.repeat(a)}` });
  return { raw, roles: [ROLES[b % 5] ?? 'inbox'], receivedAt: (b % 7) * 1000, keywords: a % 4 ? [] : ['$seen'] };
}

const patch = (user, id, changes) => user.call('Email/set', { update: { [id]: changes } });
const STEPS = {
  receive: ({ user, a, b }) => store(server, user, [message(a, b)]),
  join: ({ user, a, b }) => store(server, user, [message(a, b, true)]),
  read: ({ user, email, b }) => patch(user, email, { 'keywords/$seen': b % 3 > 0 || null }),
  flag: ({ user, email, b }) => patch(user, email, { 'keywords/$flagged': b % 3 > 0 || null }),
  move: ({ user, email, mailbox }) => patch(user, email, { mailboxIds: { [mailbox]: true } }),
  label: ({ user, email, mailbox }) => patch(user, email, { [`mailboxIds/${mailbox}`]: true }),
  destroy: ({ user, email }) => user.call('Email/set', { destroy: [email] }),
};
const stories = (length) =>
  fc.array(fc.tuple(fc.constantFrom('receive', ...Object.keys(STEPS)), fc.nat(99), fc.nat(99)), {
    minLength: length,
    maxLength: length,
  });

async function act(user, mailboxes, [name, a, b]) {
  const { ids } = await user.call('Email/query');
  await STEPS[name]({ user, a, b, email: ids[a % ids.length] ?? 'none', mailbox: mailboxes[b % mailboxes.length] });
}

function emailQueries([inbox, archive, trash]) {
  const newest = [{ property: 'receivedAt', isAscending: false }];
  const byKeyword = (property) => [{ property, keyword: '$flagged', isAscending: false }];
  return [
    { filter: { inMailbox: inbox }, sort: newest },
    { filter: { inMailbox: inbox, notKeyword: '$seen' }, sort: newest },
    { filter: { inMailbox: archive }, sort: [{ property: 'receivedAt' }] },
    { filter: { inMailboxOtherThan: [trash] }, sort: [{ property: 'size' }] },
    { filter: { inMailbox: inbox, someInThreadHaveKeyword: '$flagged' } },
    { filter: { operator: 'NOT', conditions: [{ allInThreadHaveKeyword: '$seen' }, { inMailbox: trash }] } },
    { filter: { inMailbox: inbox }, sort: byKeyword('someInThreadHaveKeyword') },
    { filter: { minSize: 250 }, sort: byKeyword('hasKeyword') },
    { filter: { body: 'odd', inMailbox: inbox } },
  ].flatMap((query) => [query, { ...query, collapseThreads: true }]);
}

test('an old list of emails, less what is removed and with what is added, equals a fresh query', async () => {
  const property = fc.asyncProperty(stories(10), async (story) => {
    const user = await server.addUser();
    const mailboxes = await mailboxesOf(user);
    await store(
      server,
      user,
      story.map(([, a, b]) => message(b, a)),
    );
    const moments = [];
    for (const step of story) {
      const kept = moments.filter((_, index) => index === 0 || index === moments.length - 1);
      moments.push(await expectToCatchUp(user, 'Email', emailQueries(mailboxes), kept));
      await act(user, mailboxes, step);
    }
  });
  await fc.assert(property, { seed: 31, numRuns: 5, endOnFailure: true });
}, 180_000);

test('an unread, collapsed list loses the thread that is read, and shows the reply for another', async () => {
  const user = await server.addUser();
  await server.deliver(user, mail({ subject: 'A' }), mail({ subject: 'B', messageId: 'b@far.test' }), mail());
  const query = { filter: { inMailbox: await user.mailboxId('inbox'), notKeyword: '$seen' }, collapseThreads: true };
  const { ids, queryState, canCalculateChanges } = await user.call('Email/query', query);
  const [other, b, a] = ids;
  await patch(user, other, { 'keywords/$flagged': true });
  await patch(user, a, { 'keywords/$seen': true });
  await server.deliver(user, mail({ subject: 'Re: B', references: ['b@far.test'] }));

  const since = { ...query, sinceQueryState: queryState };
  const [reply] = (await user.call('Email/query', query)).ids;
  expect(canCalculateChanges).toBe(true);
  expect(await user.call('Email/queryChanges', since)).toMatchObject({
    removed: [a, b],
    added: [{ id: reply, index: 0 }],
  });
  expect(await errorOf(user, 'Email/queryChanges', { ...since, maxChanges: 2 })).toBe('tooManyChanges');
  expect(await errorOf(user, 'Email/queryChanges', { ...since, sinceQueryState: 'zzz' })).toBe(
    'cannotCalculateChanges',
  );
});

test('a change far down a long list is placed, unless it is past upToId', async () => {
  const user = await server.addUser();
  const dated = (second) => ({ raw: mail(), receivedAt: second * 1000 });
  await store(
    server,
    user,
    Array.from({ length: 250 }, (_, index) => dated(index + 10)),
  );
  const { ids, queryState: sinceQueryState } = await user.call('Email/query');
  await store(server, user, [dated(1), dated(999)]);

  const indexes = async (args) =>
    (await user.call('Email/queryChanges', { sinceQueryState, ...args })).added.map(({ index }) => index);
  expect(await indexes({ upToId: ids[5] })).toEqual([0]);
  expect(await indexes({ upToId: ids[5], filter: { inMailbox: await user.mailboxId('inbox') } })).toEqual([0, 251]);
});

test('an old list of mailboxes can be brought up to date too, flat or as a tree', async () => {
  const user = await server.addUser();
  const sort = [{ property: 'name' }];
  const filter = { isSubscribed: true };
  const queries = [{ sort }, { sort, filter }, { sort, sortAsTree: true }, { sort, filter, filterAsTree: true }];
  const moments = [];
  for (const [kind, a, b] of await fc.sample(fc.tuple(fc.nat(6), fc.nat(99), fc.nat(99)), {
    seed: 2,
    numRuns: 40,
    unbiased: true,
  })) {
    moments.push(await expectToCatchUp(user, 'Mailbox', queries, moments.slice(-2)));
    const { ids } = moments.at(-1)[0];
    const [id, parentId] = [ids[a % ids.length], ids[b % ids.length]];
    const change = [{ name: `${b}` }, { parentId }, { isSubscribed: b % 2 === 0 }][kind];
    const other = kind === 3 ? { destroy: [id] } : { create: { k: { name: `${a}`, parentId } } };
    await user.call('Mailbox/set', change ? { update: { [id]: change } } : other);
  }
  expect(moments.at(-1)[0].ids.length).toBeGreaterThan(10);
});

test('under concurrent writers the counts stay true, and a client that follows along ends up right', async () => {
  const property = fc.asyncProperty(fc.array(stories(12), { minLength: 4, maxLength: 4 }), async (writers) => {
    const user = await server.addUser();
    const mailboxes = await mailboxesOf(user);
    const query = { filter: { inMailbox: mailboxes[0] }, collapseThreads: true };
    const moments = [];
    async function follow() {
      const { ids, queryState: sinceQueryState } = await user.call('Email/query', query);
      const changes = await user.call('Email/queryChanges', { ...query, sinceQueryState });
      moments.push(
        [{ ids, queryState: sinceQueryState }],
        [{ ids: splice(ids, changes), queryState: changes.newQueryState }],
      );
    }
    const write = async (story, index) => {
      for (const step of story) await Promise.all([act(user, mailboxes, step), index === 0 && follow()]);
    };
    const bySmtp = Array.from({ length: 8 }, (_, index) => message(index, index + 1, index > 5).raw);
    await Promise.all([server.deliver(user, ...bySmtp), ...writers.map(write)]);

    await expectToCatchUp(user, 'Email', [query], moments);
    const { list: emails } = await user.call('Email/get', {
      properties: ['mailboxIds', 'keywords', 'threadId', 'size'],
    });
    for (const mailbox of (await user.call('Mailbox/get')).list) {
      const held = emails.filter(({ mailboxIds }) => mailboxIds[mailbox.id]);
      const isSeenFrom = ({ mailboxIds }) =>
        Object.keys(mailboxIds).some((id) => (id === mailboxes[2]) === (mailbox.role === 'trash'));
      const unreadThreads = emails.filter((email) => !email.keywords.$seen && isSeenFrom(email));
      const threads = new Set(held.map(({ threadId }) => threadId));
      expect(mailbox).toMatchObject({
        totalEmails: held.length,
        unreadEmails: held.filter(({ keywords }) => !keywords.$seen).length,
        totalThreads: threads.size,
        unreadThreads: threads.intersection(new Set(unreadThreads.map(({ threadId }) => threadId))).size,
      });
    }
    expect((await user.call('Quota/get')).list[0].used).toBe(emails.reduce((sum, { size }) => sum + size, 0));
  });
  await fc.assert(property, { seed: 10, numRuns: 3, endOnFailure: true });
  expect(await mailstore.verify()).toEqual([]);
}, 180_000);

test('a cursor that has expired, or is from before a restore, cannot be calculated from', async () => {
  const { database, mailstore } = await server.stores();
  const expire = (account) => expireHistory(mailstore.reader(account), Date.now() + 1000);
  const restore = ({ id }) => database`update mail_accounts set epoch = 'restored' where account_id = ${id}`;
  for (const lose of [expire, restore]) {
    const user = await server.addUser();
    await store(server, user, [{ raw: mail() }]);
    const types = ['Email', 'Mailbox', 'Quota'];
    const states = await Promise.all(types.map(async (type) => (await user.call(`${type}/query`)).queryState));
    await store(server, user, [{ raw: mail() }]);
    await lose(user.account);

    for (const [index, type] of types.entries()) {
      expect(await errorOf(user, `${type}/changes`, { sinceState: states[index] })).toBe('cannotCalculateChanges');
      expect(await errorOf(user, `${type}/queryChanges`, { sinceQueryState: states[index] })).toBe(
        'cannotCalculateChanges',
      );
    }
  }
});
