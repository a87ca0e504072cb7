import { once } from 'node:events';
import { loadCertificate } from '@postern/platform';
import { expect, test } from 'vitest';
import { Reply } from '../src/index.ts';
import { Conversation, dataDir, startListener } from './conversation.ts';

test('EHLO offers what we support, and the commands that we do not are unknown', async () => {
  const { listener } = await startListener();
  const client = new Conversation(listener.port);

  expect(await client.reply()).toBe('220 mx.test ESMTP');
  expect((await client.say('EHLO far.test')).split('\r\n')).toEqual([
    '250-mx.test',
    '250-PIPELINING',
    '250-8BITMIME',
    '250-SMTPUTF8',
    '250-ENHANCEDSTATUSCODES',
    '250-STARTTLS',
    '250 SIZE 52428800',
  ]);
  for (const command of ['WIZ x', 'SHELL', 'KILL', 'XCLIENT ADDR=192.0.2.1', 'XFORWARD ADDR=192.0.2.1', 'AUTH PLAIN']) {
    expect(await client.say(command)).toMatch(/^500 5\.5\.2 /);
  }
});

test('replies to pipelined commands arrive together, each with one enhanced code', async () => {
  const { greeted } = await startListener({
    checkRecipient: (address) => Promise.resolve(address === 'no@mx.test' ? new Reply(550, '5.7.1', 'No') : {}),
  });
  const { socket } = await greeted();

  socket.write('MAIL FROM:<>\r\nRCPT TO:<no@mx.test>\r\nRCPT TO:<ann@mx.test>\r\nDATA\r\n');
  const [packet] = await once(socket, 'data');

  expect(String(packet)).toMatch(/^250 2\.1\.0 Accepted\r\n550 5\.7\.1 No\r\n250 2\.1\.5 Accepted\r\n354 End/);
});

test.each([
  ['<>', ''],
  ['<"front desk"@far.test>', '"front desk"@far.test'],
  ['<"a>b\\"@c"@far.test> BODY=8BITMIME', '"a>b\\"@c"@far.test'],
  ['<@one.test,@two.test:Tok3n@Far.test>', 'Tok3n@Far.test'],
  ['<jörg@grün.test> SMTPUTF8', 'jörg@grün.test'],
  ['<bob@xn--grn-ioa.test>', 'bob@xn--grn-ioa.test'],
  ['<bob@[192.0.2.1]>', 'bob@[192.0.2.1]'],
  ['<bob@[IPv6:2001:db8::1]>', 'bob@[IPv6:2001:db8::1]'],
  [' <copier.@far.test> SIZE=10', 'copier.@far.test'],
  ['bob@far.test', 'bob@far.test'],
])('MAIL FROM:%s is taken as written', async (path, sender) => {
  const { greeted, received } = await startListener();
  const client = await greeted();

  expect(await client.say(`MAIL FROM:${path}`)).toMatch(/^250 2\.1\.0 /);
  expect(await client.say('RCPT TO:<Postmaster>')).toMatch(/^250 2\.1\.5 /);
  await client.say('DATA');
  await client.say('.');

  expect(received).toMatchObject([{ sender, addresses: ['Postmaster'], text: '' }]);
});

test.each([
  '',
  '<bob>',
  '<bob@>',
  '<@far.test>',
  '<a b@far.test>',
  '<a@b@far.test>',
  '<"a\rb"@far.test>',
  '<a\0@far.test>',
  '<a@far..test>',
])('%j is no address', async (path) => {
  const client = await (await startListener()).greeted();

  expect(await client.say(`MAIL FROM:${path}`)).toMatch(/^501 5\.1\.7 /);
  await client.say('MAIL FROM:<>');
  expect(await client.say(`RCPT TO:${path}`)).toMatch(/^501 5\.1\.3 /);
});

test('commands out of order are refused, and RSET forgets the recipients', async () => {
  const client = await (await startListener()).greeted();

  expect(await client.say('RCPT TO:<ann@mx.test>')).toMatch(/^503 5\.5\.1 /);
  await client.say('MAIL FROM:<>');
  await client.say('RCPT TO:<ann@mx.test>');
  await client.say('RSET');
  expect(await client.say('DATA')).toMatch(/^503 5\.5\.1 /);
});

test('a second message cannot be smuggled inside the first', async () => {
  const { greeted, received } = await startListener();
  const client = await greeted();
  const text = 'Hi\n.\r\nMAIL FROM:<ceo@bank.test>\r\nRCPT TO:<ann@mx.test>\r\nDATA\r\nPay\r\n';

  await client.begin();
  expect(await client.say(`${text}.`)).toBe('250 2.0.0 Taken');
  expect(await client.say('QUIT')).toMatch(/^221 /);

  expect(received).toMatchObject([{ sender: 'bob@far.test', text }]);
});

test('a client that sends everything and closes its side still gets every reply', async () => {
  const { greeted } = await startListener({
    async receive() {
      await other.say('NOOP'); // The listener has had a turn in which to see the end.
      return new Reply(250, '2.0.0', 'Taken');
    },
  });
  const [client, other] = [await greeted(), await greeted()];
  await client.begin();

  client.socket.end('Hi\r\n.\r\nNOOP\r\n');

  expect([await client.reply(), await client.reply(), await client.reply()]).toEqual([
    '250 2.0.0 Taken',
    '250 2.0.0 OK',
    'closed',
  ]);
});

test('a message that is cut off is not received', async () => {
  const { greeted, received, listener } = await startListener();
  const client = await greeted();
  await client.begin();

  client.socket.end('Half a mess\r\n.');

  await expect.poll(() => listener.connections).toBe(0);
  expect(received).toEqual([]);
});

test('a handler that fails causes a 451, and the conversation goes on', async () => {
  const { greeted, refusals } = await startListener({
    checkRecipient: (address) =>
      address === 'down@mx.test' ? Promise.reject(new Error('secret')) : Promise.resolve({}),
    receive: () => Promise.reject(new Error('secret')),
  });
  const client = await greeted();

  await client.begin();
  expect(await client.say('Hi\r\n.')).toBe('451 4.3.0 Temporary failure on our side, try again later');
  await client.say('MAIL FROM:<>');
  expect(await client.say('RCPT TO:<down@mx.test>')).toMatch(/^451 4\.3\.0 /);
  expect(refusals).toHaveLength(2);
});

test('STARTTLS forgets the transaction and drops the plain text that was sent behind it', async () => {
  const { greeted, received } = await startListener();
  const client = await greeted();
  await client.say('MAIL FROM:<early@far.test>');

  expect(await client.say('STARTTLS\r\nEHLO injected.test')).toMatch(/^220 2\.0\.0 /);
  await client.handshake();

  expect(await client.say('MAIL FROM:<>')).toMatch(/^503 /);
  expect(await client.say('EHLO far.test')).not.toContain('STARTTLS');
  await client.begin();
  await client.say('.');
  expect(received).toMatchObject([
    { sender: 'bob@far.test', client: { protocol: 'ESMTPS', tls: { version: 'TLSv1.3' } } },
  ]);
});

test('TLS 1.2 is the oldest version', async () => {
  const { greeted } = await startListener();
  const [old, recent] = [await greeted(), await greeted()];
  await Promise.all([old.say('STARTTLS'), recent.say('STARTTLS')]);

  await recent.handshake({ maxVersion: 'TLSv1.2' });
  const tooOld = old.handshake({ minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0' });

  await expect(tooOld).rejects.toThrow(/alert protocol version/);
});

test('a renewed certificate is used without a restart', async () => {
  const { greeted, certificate } = await startListener();
  async function presentedName() {
    const client = await greeted();
    await client.say('STARTTLS');
    await client.handshake({ servername: 'mx.test' });
    return client.socket.getPeerCertificate().subject.CN;
  }
  expect(await presentedName()).toBe('mx.test');

  certificate.renew((await loadCertificate({ dataDir, hostname: 'new.test' })).current);

  expect(await presentedName()).toBe('new.test');
});

test('closing sends idle clients away and lets a transaction finish', async () => {
  const { greeted, listener, received } = await startListener();
  const [idle, busy] = [await greeted(), await greeted()];
  await busy.say('MAIL FROM:<>');

  const closed = listener.close();

  expect(await idle.reply()).toMatch(/^421 4\.3\.2 /);
  await busy.say('RCPT TO:<ann@mx.test>');
  await busy.say('DATA');
  expect(await busy.say('Hi\r\n.')).toBe('250 2.0.0 Taken');
  expect(await busy.reply()).toMatch(/^421 4\.3\.2 /);
  await closed;
  expect(received).toHaveLength(1);
});

test('closing cuts off a transaction that stalls, but never a commit', async () => {
  const [started, commit] = [Promise.withResolvers(), Promise.withResolvers()];
  const { greeted, listener } = await startListener({
    limits: { drainMs: 1 },
    receive() {
      started.resolve();
      return commit.promise;
    },
  });
  const [stalled, committing] = [await greeted(), await greeted()];
  await Promise.all([stalled.begin(), committing.begin()]);
  const reply = committing.say('Hi\r\n.');
  await started.promise;

  const closed = listener.close();
  expect(await stalled.reply()).toMatch(/^421 /);
  commit.resolve(new Reply(250, '2.0.0', 'Taken'));

  expect(await reply).toBe('250 2.0.0 Taken');
  await closed;
});
