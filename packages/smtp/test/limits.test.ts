import { randomBytes } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { Reply } from '../src/index.ts';
import { Conversation, startListener } from './conversation.ts';

const textOf = (bytes) =>
  `${randomBytes(bytes)
    .toString('base64')
    .slice(0, bytes - 2)}\r\n`;

test('a message of exactly the limit is taken, and one byte more is refused at MAIL or at its end', async () => {
  const { greeted, received, refusals } = await startListener({ limits: { messageBytes: 1_000_000 } });
  const client = await greeted();
  const text = textOf(1_000_000);
  const refusal = '552 5.3.4 Message is larger than 1000000 bytes';

  expect(await client.say('MAIL FROM:<> SIZE=1000001')).toBe(refusal);
  await client.begin();
  expect(await client.say(`x${text}.`)).toBe(refusal);
  await client.begin();
  expect(await client.say(`${text}.`)).toMatch(/^250 /);

  expect(received.map((message) => message.text === text)).toEqual([true]);
  expect(refusals).toEqual([refusal, refusal]);
});

test('a message without end is cut off', async () => {
  const client = await (await startListener({ limits: { messageBytes: 1000 } })).greeted();
  await client.begin();

  expect(await client.say(textOf(300_000))).toMatch(/^552 5\.3\.4 /);
  expect(await client.reply()).toBe('closed');
});

test('a large message has no file name while it waits, and takes a prefix', async () => {
  const text = textOf(6_000_001);
  const seen = Promise.withResolvers();
  const { greeted, spoolFolder } = await startListener({
    async receive(_transaction, content) {
      const stored = content.withPrefix(Buffer.from('Ours\r\n')).toString();
      seen.resolve({ isExact: stored === `Ours\r\n${text}`, files: await readdir(spoolFolder) });
      return new Reply(250, '2.0.0', 'Taken');
    },
  });
  const client = await greeted();

  await client.begin();
  await client.say(`${text}.`);

  expect(await seen.promise).toEqual({ isExact: true, files: [] });
});

test('a large message that cannot be spooled is deferred', async () => {
  const { greeted, spoolFolder, received } = await startListener();
  await rm(spoolFolder, { recursive: true });
  const client = await greeted();

  await client.begin();

  expect(await client.say(`${textOf(5_000_000)}.`)).toMatch(/^452 4\.3\.1 /);
  expect(received).toEqual([]);
});

test('recipients past the thousandth are deferred, and the message goes to the others', async () => {
  const { greeted, received } = await startListener();
  const client = await greeted();
  await client.say('MAIL FROM:<>');

  for (let count = 0; count < 1000; count++) await client.say(`RCPT TO:<u${count}@mx.test>`);
  expect(await client.say('RCPT TO:<late@mx.test>')).toMatch(/^452 4\.5\.3 /);
  await client.say('DATA');
  await client.say('.');

  expect(received[0].recipients).toHaveLength(1000);
});

test('a connection past the limit is turned away until there is room', async () => {
  const { greeted, listener } = await startListener({ limits: { connections: 1 } });
  const first = await greeted();

  expect(await new Conversation(listener.port).reply()).toMatch(/^421 4\.3\.2 /);
  await first.say('QUIT');
  expect(await new Conversation(listener.port).reply()).toMatch(/^220 /);
});

test('a command line that is too long ends the connection', async () => {
  const client = await (await startListener()).greeted();

  expect(await client.say(`NOOP ${'x'.repeat(17_000)}`)).toBe('500 5.5.2 Command line too long');
  expect(await client.reply()).toBe('closed');
});

test('twenty errors end the connection, but bad recipients do not count', async () => {
  const client = await (await startListener()).greeted();
  await client.say('MAIL FROM:<>');

  for (let count = 0; count < 30; count++) expect(await client.say('RCPT TO:<bad>')).toMatch(/^501 /);
  for (let count = 0; count < 20; count++) expect(await client.say('DATA')).toMatch(/^503 /);
  expect(await client.say('NOOP')).toMatch(/^421 4\.7\.0 /);
});

test('commands without a message run out', async () => {
  const client = await (await startListener({ limits: { commands: 2 } })).greeted();

  expect(await client.say('NOOP')).toMatch(/^250 /);
  expect(await client.say('NOOP')).toMatch(/^421 4\.7\.0 /);
});

test('an idle client is sent away, but not one that waits for our reply', async () => {
  const commit = Promise.withResolvers();
  const { listener } = await startListener({ limits: { idleMs: 1000 }, receive: () => commit.promise });
  const waiting = new Conversation(listener.port);
  waiting.socket.write('EHLO far.test\r\nMAIL FROM:<>\r\nRCPT TO:<ann@mx.test>\r\nDATA\r\n.\r\n');
  for (let count = 0; count < 5; count++) await waiting.reply();

  const idle = new Conversation(listener.port);
  await idle.reply();
  expect(await idle.reply()).toMatch(/^421 4\.4\.2 /);

  commit.resolve(new Reply(250, '2.0.0', 'Taken'));
  expect(await waiting.reply()).toBe('250 2.0.0 Taken');
});

test('an address of more than 512 bytes is refused, and so is a HELO name that no host can have', async () => {
  const { greeted, received } = await startListener();
  const client = await greeted();
  const addressOf = (bytes) => '@far.test'.padStart(bytes, 'a');

  expect(await client.say(`EHLO ${'h'.repeat(301)}`)).toMatch(/^501 /);
  expect(await client.say(`MAIL FROM:<${addressOf(513)}>`)).toMatch(/^50\d /);
  expect(await client.say(`MAIL FROM:<${addressOf(512)}>`)).toMatch(/^250 /);
  expect(await client.say(`RCPT TO:<${addressOf(513)}>`)).toMatch(/^50\d /);
  for (const line of ['RCPT TO:<ann@mx.test>', 'DATA', 'Hello\r\n.']) await client.say(line);

  expect(received).toMatchObject([{ client: { helo: 'far.test' }, addresses: ['ann@mx.test'] }]);
});
