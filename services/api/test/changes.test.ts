import * as fc from 'fast-check';
import { expireHistory } from '@postern/mailstore';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { errorOf, serverForFile, store } from './fixtures.ts';

const server = await serverForFile();
const PROPERTIES = { Email: ['threadId', 'mailboxIds', 'keywords', 'messageId'], Thread: null, Mailbox: null };
const stateOf = async (user, type) => (await user.call(`${type}/get`, { ids: [] })).state;

test('every way of adding mail moves the state, and the methods agree on it', async () => {
  const ann = await server.addUser();
  const sinceState = await stateOf(ann, 'Email');
  await server.deliver(ann, mail());
  await store(server, ann, [{ raw: mail() }]);

  const changes = await ann.call('Email/changes', { sinceState });
  expect(changes).toMatchObject({ oldState: sinceState, newState: await stateOf(ann, 'Email'), hasMoreChanges: false });
  expect(changes.created).toHaveLength(2);

  const set = await ann.call('Email/set', { destroy: changes.created });
  expect(set).toMatchObject({ oldState: changes.newState, newState: await stateOf(ann, 'Email') });
});

test('changes come in pages that always advance, and an unknown state is refused', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, ...Array.from({ length: 5 }, () => mail()));
  const { ids } = await ann.call('Email/query');
  const update = Object.fromEntries(ids.map((id) => [id, { 'keywords/$flagged': true }]));
  let page = { newState: (await ann.call('Email/set', { update })).oldState, hasMoreChanges: true };

  const pages = [];
  while (page.hasMoreChanges) {
    page = await ann.call('Email/changes', { sinceState: page.newState, maxChanges: 2 });
    pages.push(page.updated);
  }
  expect(pages).toEqual([ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
  expect(await errorOf(ann, 'Email/changes', { sinceState: 'zzz' })).toBe('cannotCalculateChanges');
});

test('a state that was current until just now outlives the history of other types', async () => {
  const ann = await server.addUser();
  await store(server, ann, [{ raw: mail() }]);
  await ann.call('Mailbox/set', { create: { later: { name: 'Later' } } });
  await expireHistory((await server.stores()).mailstore.reader(ann.account), Date.now() + 1000);
  const types = ['Email', 'Thread', 'Identity'];
  const states = await Promise.all(types.map((type) => stateOf(ann, type)));

  await store(server, ann, [{ raw: mail() }]);
  await ann.call('Identity/set', { create: { desk: { name: 'Desk', email: ann.address } } });

  for (const [index, type] of types.entries())
    expect((await ann.call(`${type}/changes`, { sinceState: states[index] })).created).toHaveLength(1);
});

test('reading an email updates only the counts of each mailbox that it is in', async () => {
  const ann = await server.addUser();
  await store(server, ann, [{ raw: mail(), roles: ['inbox', 'archive'] }]);
  const [{ id, mailboxIds }] = await ann.emailsIn('inbox');
  const sinceState = await stateOf(ann, 'Mailbox');
  await ann.call('Email/set', { update: { [id]: { 'keywords/$seen': true } } });

  const { updated, updatedProperties } = await ann.call('Mailbox/changes', { sinceState });
  expect(updated.toSorted()).toEqual(Object.keys(mailboxIds).toSorted());
  expect(updatedProperties).toEqual(['totalEmails', 'unreadEmails', 'totalThreads', 'unreadThreads']);

  await ann.call('Mailbox/set', { update: { [updated[0]]: { sortOrder: 9 } } });
  expect((await ann.call('Mailbox/changes', { sinceState })).updatedProperties).toBeNull();
});

async function fetchAll(user, type, ids = null) {
  const { state, list } = await user.call(`${type}/get`, { ids, properties: PROPERTIES[type] });
  return { type, state, records: new Map(list.map((record) => [record.id, record])) };
}

/** Does what a client does with a cache that it has kept since `state`. */
async function catchUp(user, { type, state, records }, maxChanges) {
  const cache = new Map(records);
  const known = new Set(records.keys());
  let page = { newState: state, hasMoreChanges: true };
  while (page.hasMoreChanges) {
    page = await user.call(`${type}/changes`, { sinceState: page.newState, maxChanges });
    const { created, updated, destroyed } = page;
    expect(created.length + updated.length + destroyed.length).toBeLessThanOrEqual(maxChanges);
    expect(created.filter((id) => known.has(id))).toEqual([]);
    expect(updated.filter((id) => !known.has(id))).toEqual([]);
    for (const id of created) known.add(id);
    for (const id of destroyed) cache.delete(id);
    for (const [id, record] of (await fetchAll(user, type, [...created, ...updated])).records) cache.set(id, record);
  }
  return { type, state: page.newState, records: cache };
}

const STEPS = {
  // Few roots and one subject, so that a message often joins two threads.
  receive: ({ user, a }) => server.deliver(user, mail({ references: [`${a % 5}@far.test`] })),
  join: ({ user, a, b }) => server.deliver(user, mail({ references: [`${a % 5}@far.test`, `${b % 5}@far.test`] })),
  read: ({ user, email, b }) =>
    user.call('Email/set', { update: { [email]: { 'keywords/$seen': b % 3 > 0 || null } } }),
  move: ({ user, email, mailbox }) =>
    user.call('Email/set', { update: { [email]: { mailboxIds: { [mailbox]: true } } } }),
  label: ({ user, email, mailbox }) =>
    user.call('Email/set', { update: { [email]: { [`mailboxIds/${mailbox}`]: true } } }),
  destroy: ({ user, email }) => user.call('Email/set', { destroy: [email] }),
  addMailbox: ({ user, a }) => user.call('Mailbox/set', { create: { new: { name: `Box ${a}` } } }),
  dropRole: ({ user, mailbox }) => user.call('Mailbox/set', { update: { [mailbox]: { role: null } } }),
  dropMailbox: ({ user, mailbox }) => user.call('Mailbox/set', { destroy: [mailbox], onDestroyRemoveEmails: true }),
};

test('replaying changes from any earlier state equals a fresh fetch', async () => {
  const kind = fc.constantFrom('receive', 'receive', 'receive', 'join', ...Object.keys(STEPS));
  const steps = fc.array(fc.tuple(kind, fc.nat(99), fc.nat(99)), { minLength: 16, maxLength: 16 });
  const fetchEverything = (user) => Promise.all(Object.keys(PROPERTIES).map((type) => fetchAll(user, type)));
  const pick = ({ records }, index) => [...records.keys()][index % records.size] ?? 'none';
  let merges = 0;

  const property = fc.asyncProperty(steps, fc.constantFrom(1, 2, 5, 100), async (story, maxChanges) => {
    const user = await server.addUser();
    const moments = [await fetchEverything(user)];
    for (const [name, a, b] of story) {
      const [emails, threads, mailboxes] = moments.at(-1);
      await STEPS[name]({ user, a, b, email: pick(emails, a), mailbox: pick(mailboxes, b) });
      moments.push(await fetchEverything(user));
      if (name === 'join' && moments.at(-1)[1].records.size < threads.records.size) merges++;
    }
    for (const moment of moments) {
      expect(await Promise.all(moment.map((cache) => catchUp(user, cache, maxChanges)))).toEqual(moments.at(-1));
    }
  });
  await fc.assert(property, { seed: 8621, numRuns: 10, endOnFailure: true });
  expect(merges).toBeGreaterThan(0);
}, 180_000);
