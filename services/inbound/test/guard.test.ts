/** Strangers come by way of a balancer on loopback, which gives them addresses that are kept for documentation. */
import { once } from 'node:events';
import { connect } from 'node:net';
import { duplexPair } from 'node:stream';
import { connect as connectTls } from 'node:tls';
import { converse, mail, startServer, startValkey } from '@postern/testkit';
import { RateLimits } from '@postern/spam';
import { afterAll, expect, test } from 'vitest';

const valkey = await startValkey();
const server = await startServer({
  env: {
    POSTERN_BALANCERS: '127.0.0.1',
    POSTERN_TRUSTED_SENDERS: '203.0.113.200',
    POSTERN_DNS_BLOCKLISTS: 'key.list.test',
    POSTERN_RATE_LIMIT_FACTOR: '0.1',
    POSTERN_REDIS_URL: valkey.url,
  },
});
afterAll(async () => {
  await server[Symbol.asyncDispose]();
  await valkey[Symbol.asyncDispose]();
});
const { database, trace, log } = await server.stores();
const port = server.settings.smtpPort;
server.dns.set('proven.test', 'TXT', ['v=spf1 +all']);

const reversed = (ip) => ip.split('.').toReversed().join('.');
const proxyLine = (ip) => `PROXY TCP4 ${ip} 127.0.0.1 40000 25\r\n`;
const callFrom = (ip) => converse(port, proxyLine(ip));

/** A client whose name in DNS leads back to it. */
function named(ip) {
  server.dns.set(`${reversed(ip)}.in-addr.arpa`, 'PTR', [`h${ip}.far.test`]);
  server.dns.set(`h${ip}.far.test`, 'A', [ip]);
  return ip;
}

async function offer(ip, user, from = 'sender@far.test') {
  using conversation = await callFrom(ip);
  return await conversation.send({ from, to: user.address, raw: mail({ from }) });
}

async function firstReply(opening, at = port) {
  const socket = connect(at, '127.0.0.1');
  socket.write(opening);
  const [reply] = await once(socket, 'data');
  socket.destroy();
  return String(reply);
}

async function storyOf(reply) {
  await server.drained();
  return trace.find([/queued as (\w+)/.exec(reply)[1]], 1);
}

test('a balancer tells who is calling, in either version, and must', async () => {
  const ann = await server.addUser();
  expect((await storyOf(await offer(named('192.0.2.1'), ann)))[0].client).toBe('192.0.2.1');

  const v2 = Buffer.from(
    `0d0a0d0a000d0a515549540a21210027${'20010db8'.padEnd(31, '0')}7${'0'.repeat(40)}040000`,
    'hex',
  );
  using conversation = await converse(port, v2);
  const reply = await conversation.send({ from: 'a@proven.test', to: ann.address, raw: mail() });
  expect((await storyOf(reply))[0].client).toBe('2001:db8::7');

  expect(await firstReply('EHLO far.test\r\n')).toMatch(/^421 /);
  expect(await firstReply('PROXY TCP4 nonsense 127.0.0.1 1 25\r\n')).toMatch(/^421 /);
});

/** The header and the first bytes come in one packet, as they do from a balancer. */
function behindHeader(socket) {
  const [near, far] = duplexPair();
  socket.pipe(far).once('data', (hello) => {
    socket.write(Buffer.concat([Buffer.from(proxyLine('192.0.2.99')), hello]));
    far.pipe(socket);
  });
  return near;
}

test.each([
  ['submissionPort', false, `EHLO c.test\r\nAUTH PLAIN ${btoa('\0nobody\0x')}\r\n`, /^538 /m],
  ['submissionsPort', true, `EHLO c.test\r\nAUTH PLAIN ${btoa('\0nobody\0x')}\r\n`, /^535 /m],
  ['imapPort', false, 'a LOGIN nobody x\r\n', /^a NO \[PRIVACYREQUIRED/m],
  ['imapsPort', true, 'a LOGIN nobody x\r\n', /^a NO \[AUTHENTICATIONFAILED/m],
])('on %s too, the client is the one that the balancer names', async (setting, hasTls, login, answer) => {
  const plain = connect(server.settings[setting], '127.0.0.1');
  if (!hasTls) plain.write(proxyLine('192.0.2.99'));
  const socket = hasTls ? connectTls({ socket: behindHeader(plain), rejectUnauthorized: false }) : plain;
  let heard = '';
  socket.on('data', (chunk) => (heard += chunk)).once('data', () => socket.write(login));
  // A client on loopback would be spared TLS.
  await expect.poll(() => heard).toMatch(answer);
  plain.destroy();

  const unannounced = connect(server.settings[setting], '127.0.0.1').on('error', () => {});
  unannounced.resume().write(login);
  await new Promise((done) => unannounced.once('close', done));
  expect(unannounced.bytesRead).toBe(0);
});

test('only a stranger who is both suspect and unproven is greylisted, and a later try gets in', async () => {
  const ann = await server.addUser();
  expect(await offer(named('192.0.2.2'), ann)).toMatch(/^250 /);
  expect(await offer('192.0.2.3', ann, 'a@proven.test')).toMatch(/^250 /);
  expect(await offer('192.0.2.3', ann)).toMatch(/^451 4.7.1 Greylisted/);
  expect(await offer('192.0.2.3', ann)).toMatch(/^451 /);

  await database`update greylist set first_seen = first_seen - 61000`;
  const story = await storyOf(await offer('192.0.2.4', ann));
  expect(story.at(-1).detail).toBe('Inbox; spam score 2: noReverseDns 1, unauthenticated 1');
});

test.each([
  ['192.0.2.6', 'a@far.test', true],
  ['192.0.2.6', 'a@proven.test', true],
  ['203.0.113.200', 'a@proven.test', false],
])('mail from %s and %s that names a user here as its author counts as forged: %s', async (ip, from, isForged) => {
  const [ann, boss] = await Promise.all([server.addUser(), server.addUser()]);
  using conversation = await callFrom(named(ip));
  const story = await storyOf(await conversation.send({ from, to: ann.address, raw: mail({ from: boss.address }) }));
  expect(story.at(-1).detail.includes('forgedLocalSender')).toBe(isForged);
});

test('talking before the greeting counts against a client, whose commands still work', async () => {
  const ann = await server.addUser();
  using conversation = await converse(port, `${proxyLine(named('192.0.2.5'))}NOOP\r\n`);
  await conversation.reply();
  const story = await storyOf(await conversation.send({ from: 'a@proven.test', to: ann.address, raw: mail() }));
  expect(story.at(-1).detail).toContain('earlyTalker');
});

test.each([
  ['127.0.0.2', true],
  ['127.255.255.254', false],
  ['127.0.0.1', false],
  ['192.0.2.80', false],
  ['servfail', false],
])("a blocklist's answer of %s is a listing: %s", async (answer, isListing) => {
  const ip = named('192.0.2.6');
  if (answer === 'servfail') server.dns.fail(`${reversed(ip)}.key.list.test`, answer);
  else server.dns.set(`${reversed(ip)}.key.list.test`, 'A', [answer]);
  const story = await storyOf(await offer(ip, await server.addUser(), 'a@proven.test'));
  expect(story.at(-1).detail.includes('blocklisted')).toBe(isListing);
});

test('harvesting earns a ban, which can be listed and lifted, and expires', async () => {
  const ann = await server.addUser();
  async function harvest() {
    using conversation = await callFrom('198.51.100.1');
    await conversation.say('MAIL FROM:<a@far.test>');
    const codes = [];
    for (let n = 0; n < 6; n++) codes.push((await conversation.say(`RCPT TO:<guess${n}@example.test>`)).slice(0, 3));
    return codes;
  }
  expect(await harvest()).toEqual(['550', '550', '550', '550', '550', '421']);
  expect(await firstReply(proxyLine('198.51.100.1'))).toMatch(/^421 4.7.0 Too many unknown recipients/);
  expect(await offer(named('198.51.100.2'), ann)).toMatch(/^250 /);
  expect(JSON.parse((await server.cli(['ban', 'list', '--json'])).stdout)).toMatchObject([{ address: '198.51.100.1' }]);

  await server.cli(['ban', 'lift', '198.51.100.1']);
  await expect.poll(() => firstReply(proxyLine('198.51.100.1'))).toMatch(/^220 /);
  expect((await harvest()).at(-1)).toBe('421');
  await database`update edge_bans set until = ${Date.now()} returning pg_notify('bans', '')`;
  await expect.poll(() => firstReply(proxyLine('198.51.100.1'))).toMatch(/^220 /);
});

test('a flooded recipient is answered with 451, except to a trusted sender', async () => {
  const [ann, bob] = [await server.addUser(), await server.addUser()];
  using conversation = await callFrom(named('203.0.113.1'));
  const send = ({ address }) => conversation.send({ to: address, raw: mail() });
  for (let n = 0; n < 12; n++) expect(await send(ann)).toMatch(/^250 /);
  expect(await send(ann)).toMatch(/^451 4.2.1 /);
  expect(await send(bob)).toMatch(/^250 /);
  expect(await offer('203.0.113.200', ann)).toMatch(/^250 /);
});

test('an alias that only forwards takes mail from strangers, at the same rate', async () => {
  const { directory } = await server.stores();
  await directory.aliases.add('away@example.test', ['away@far.test']);
  using conversation = await callFrom(named('203.0.113.4'));
  const send = () => conversation.send({ to: 'away@example.test', raw: mail() });
  for (let n = 0; n < 12; n++) expect(await send()).toMatch(/^250 /);
  expect(await send()).toMatch(/^451 4.2.1 /);
});

test('open connections are limited for each address', async () => {
  using held = new DisposableStack();
  for (let n = 0; n < 5; n++) held.use(await callFrom('203.0.113.2'));
  expect(await firstReply(proxyLine('203.0.113.2'))).toMatch(/^421 4.7.0 Too many connections/);
  held.dispose();
  await expect.poll(() => firstReply(proxyLine('203.0.113.2'))).toMatch(/^220 /);
});

test('one address cannot take all the connections of the submission port', async () => {
  using held = new DisposableStack();
  const call = (ip) => converse(server.settings.submissionPort, proxyLine(ip));
  for (let n = 0; n < 256; n++) held.use(await call('203.0.113.9'));
  expect(await firstReply(proxyLine('203.0.113.9'), server.settings.submissionPort)).toMatch(/^421 /);
  expect(await firstReply(proxyLine('203.0.113.10'), server.settings.submissionPort)).toMatch(/^220 /);
});

test('what another node has counted holds here too, for an address and for its network', async () => {
  const ann = await server.addUser();
  const otherNode = await RateLimits.open(server.settings, log);
  const count = (kind, times, addressOf) =>
    Promise.all(
      Array.from({ length: times }, (_, n) =>
        otherNode.count(kind, { address: addressOf(n), network: '203.0.113.0/24' }),
      ),
    );

  await count('messages', 60, () => '203.0.113.3');
  expect(await offer(named('203.0.113.3'), ann)).toMatch(/^451 4.7.1 Too many messages/);
  await count('connections', 150, (n) => `203.0.113.${n}`);
  expect(await firstReply(proxyLine('203.0.113.199'))).toMatch(/^421 /);
  otherNode.close();
});
