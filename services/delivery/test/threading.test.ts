import { mail, startServer } from '@postern/testkit';
import { afterAll, beforeAll, expect, test } from 'vitest';

let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server[Symbol.asyncDispose]());

async function threadSizes(user) {
  const emails = await user.emailsIn('inbox', { properties: ['threadId'] });
  return [...Map.groupBy(emails, ({ threadId }) => threadId).values()].map(({ length }) => length);
}

const reply = (messageId, parent) =>
  mail({ subject: 'Re: Plan', messageId, headers: { 'In-Reply-To': `<${parent}>` } });
const chain = { a: mail({ subject: 'Plan', messageId: 'a@x' }), b: reply('b@x', 'a@x'), c: reply('c@x', 'b@x') };

test.each(['abc', 'acb', 'bac', 'bca', 'cab', 'cba'])('a chain that arrives as %s is one thread', async (order) => {
  const ann = await server.addUser();
  for (const name of order) await server.deliver(ann, chain[name]);
  expect(await threadSizes(ann)).toEqual([3]);
});

test('two replies to an unseen root are one thread', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, reply('b@x', 'a@x'), reply('c@x', 'a@x'));
  expect(await threadSizes(ann)).toEqual([2]);
});

test('tags and prefixes keep a thread together; a subject or a reference alone does not make one', async () => {
  const ann = await server.addUser();
  await server.deliver(
    ann,
    chain.a,
    mail({ subject: 'AW: [EXT] Re:Plan', references: ['a@x'] }),
    mail({ subject: 'Invoice' }),
    mail({ subject: 'Invoice' }),
    mail({ subject: 'Something else', references: ['a@x'] }),
  );
  expect(await threadSizes(ann)).toEqual([2, 1, 1, 1]);
});

test('a merge destroys and makes again, keeping keywords and dates', async () => {
  const ann = await server.addUser();
  await server.deliver(ann, chain.a, chain.c);
  const [, before] = await ann.emailsIn('inbox');
  const { newState } = await ann.call('Email/set', { update: { [before.id]: { 'keywords/$flagged': true } } });

  await server.deliver(ann, chain.b);

  const [first, after] = await ann.emailsIn('inbox');
  expect(after).toMatchObject({
    threadId: first.threadId,
    keywords: { $flagged: true },
    receivedAt: before.receivedAt,
  });
  expect(await ann.call('Email/changes', { sinceState: newState })).toMatchObject({
    destroyed: [before.id],
    created: expect.arrayContaining([after.id]),
  });
});

test('a thread of 500 is continued in another', async () => {
  const ann = await server.addUser();
  const senders = Array.from({ length: 20 }, async (_, sender) => {
    for (let index = 0; index < 26; index++)
      await server.smtp.send({ to: ann.address, raw: reply(`${sender}.${index}@x`, 'a@x') });
  });
  await Promise.all(senders);
  await server.drained();

  expect(await threadSizes(ann)).toEqual([500, 20]);
  expect(await server.cli(['verify'])).toMatchObject({ code: 0 });
});
