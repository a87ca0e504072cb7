import { converse, mail, startServer } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';

const server = await startServer();
afterAll(() => server[Symbol.asyncDispose]());
const { directory, trace } = await server.stores();

const offerTo = (to) => server.smtp.offer({ to, raw: mail() });

async function deliverTo(...addresses) {
  for (const to of addresses) await server.smtp.send({ to, raw: mail({ subject: to }) });
  await server.drained();
}

test('an unknown user is refused and traced, and is known as soon as they are added', async () => {
  expect(await offerTo('new@example.test')).toMatch(/^550 5\.1\.1 /);
  await expect
    .poll(() => trace.find(['new@example.test'], 10))
    .toMatchObject([
      { kind: 'refused', from: 'sender@far.test', client: '127.0.0.1', detail: '550 5.1.1 No such user here' },
    ]);

  await server.addUser('new@example.test');

  expect(await offerTo('new@example.test')).toMatch(/^250 2\.0\.0 .*queued as \w+$/);
});

test.each([
  'bob@far.test',
  'bob@[127.0.0.1]',
  '@example.test:bob@far.test',
  'bob%far.test@example.test',
  '"bob@far.test"@example.test',
])('mail for <%s> is not relayed', async (to) => {
  expect(await offerTo(to)).toMatch(to.endsWith('@example.test') ? /^550 5\.1\.1 / : /^550 5\.7\.1 /);
});

test('a full mailbox defers its own mail, but not that of its group', async () => {
  const [ann, bob] = [await server.addUser(undefined, { quotaBytes: 100 }), await server.addUser()];
  await directory.aliases.add('team@example.test', [ann.account, bob.account]);
  await deliverTo(ann.address);

  expect(await offerTo(ann.address)).toMatch(/^452 4\.2\.2 /);
  await deliverTo('team@example.test');

  expect(await ann.subjectsIn('inbox')).toEqual([ann.address, 'team@example.test']);
  expect(await bob.subjectsIn('inbox')).toEqual(['team@example.test']);
});

test('letter case and quotes make no difference', async () => {
  const ann = await server.addUser('ann@example.test');

  await deliverTo('Ann@EXAMPLE.test', '"ann"@example.test');

  expect(await ann.subjectsIn('inbox')).toHaveLength(2);
});

test('an address is tried exactly, then without its tag, then by the catch-all', async () => {
  await directory.domains.add('shop.test');
  const [ann, vip, rest] = [
    await server.addUser('ann@shop.test'),
    await server.addUser('ann+vip@shop.test'),
    await server.addUser('rest@shop.test'),
  ];
  await directory.aliases.add('sales@shop.test', [ann.account]);
  await directory.aliases.add('*@shop.test', [rest.account]);

  await deliverTo('ann+shop@shop.test', 'sales+x@shop.test', 'ann+vip@shop.test', 'other+x@shop.test');

  expect(await ann.subjectsIn('inbox')).toEqual(['ann+shop@shop.test', 'sales+x@shop.test']);
  expect(await vip.subjectsIn('inbox')).toEqual(['ann+vip@shop.test']);
  expect(await rest.subjectsIn('inbox')).toEqual(['other+x@shop.test']);
  expect(String((await ann.messagesIn('inbox'))[0])).toContain('Delivered-To: ann+shop@shop.test\r\n');
});

test('both spellings of a domain are one domain, and ß is not ss', async () => {
  await directory.domains.add('grün.test');
  await directory.domains.add('straße.test');
  const [ann, bob] = [await server.addUser('ann@grün.test'), await server.addUser('jörg@straße.test')];

  await deliverTo('ann@grün.test', 'ann@xn--grn-ioa.test', 'JÖRG@straße.test', 'jörg@xn--strae-oqa.test');

  expect(await ann.subjectsIn('inbox')).toHaveLength(2);
  expect(await bob.subjectsIn('inbox')).toHaveLength(2);
  expect(await offerTo('jörg@strasse.test')).toMatch(/^550 5\.7\.1 /);
});

test('the postmaster takes mail with or without a domain, also from a quoted sender', async () => {
  for (const to of ['Postmaster', 'postmaster@example.test']) {
    expect(await server.smtp.offer({ from: '"front desk"@far.test', to, raw: mail() })).toMatch(/^250 /);
  }
});

test('a message goes to 120 recipients, past a refused one, and none learns of another', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  const tagged = Array.from({ length: 119 }, (_, index) => ann.address.replace('@', `+${index}@`));
  using client = await converse(server.smtp.port);

  await client.say('MAIL FROM:<sender@far.test>');
  for (const address of tagged) expect(await client.say(`RCPT TO:<${address}>`)).toMatch(/^250 2\.1\.5 /);
  expect(await client.say('RCPT TO:<nobody@example.test>')).toMatch(/^550 /);
  await client.say(`RCPT TO:<${bob.address}>`);
  await client.say('DATA');
  expect(await client.say(`${mail()}.`)).toMatch(/^250 /);
  await server.drained();

  const [forAnn, forBob] = [await ann.messagesIn('inbox'), await bob.messagesIn('inbox')];
  expect([forAnn.length, forBob.length]).toEqual([1, 1]);
  expect(String(forAnn[0])).not.toContain(bob.address);
  expect(String(forBob[0])).not.toContain(ann.address.split('@')[0]);
});

test('a group takes mail while the removal of a member is unfinished', async () => {
  const [ann, bob] = [await server.addUser('aaa@example.test'), await server.addUser()];
  await directory.aliases.add('rest@example.test', [ann.account, bob.account]);
  await (await server.stores()).mailstore.destroyAccount(ann.account);
  await deliverTo('rest@example.test');
  expect(await bob.subjectsIn('inbox')).toEqual(['rest@example.test']);
});
