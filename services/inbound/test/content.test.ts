import { converse, mail, startServer } from '@postern/testkit';
import { createTransport } from 'nodemailer';
import { afterAll, expect, test } from 'vitest';

const server = await startServer({ env: { POSTERN_LOG_LEVEL: 'debug' } });
afterAll(() => server[Symbol.asyncDispose]());

async function storedAs(raw) {
  const ann = await server.addUser();
  await server.deliver(ann, raw);
  const [stored] = await ann.messagesIn('inbox');
  return { ann, stored, isExact: stored.subarray(-Buffer.byteLength(raw)).equals(Buffer.from(raw)) };
}

test('nodemailer sends over STARTTLS, and Received tells how, under the queue id', async () => {
  const ann = await server.addUser();
  const transport = createTransport({
    host: '127.0.0.1',
    port: server.smtp.port,
    name: 'mx.far.test',
    requireTLS: true,
    tls: { rejectUnauthorized: false },
  });

  const { response } = await transport.sendMail({ from: 'bob@far.test', to: ann.address, text: 'Hi' });
  await server.drained();

  const queueId = response.split(' ').at(-1);
  expect(String((await ann.messagesIn('inbox'))[0])).toMatch(
    new RegExp(
      String.raw`Received: from mx.far.test \(\[127.0.0.1\]\)\s+\(using TLSv1.3 with cipher \w+\)` +
        String.raw`\s+by localhost \(Postern\) with ESMTPS id ${queueId};\s+\w{3}, \d\d \w{3} \d{4} [\d:]{8} \+0000\r\n`,
    ),
  );
});

test('a HELO name cannot add to our Received', async () => {
  const ann = await server.addUser();
  using client = await converse(server.smtp.port);

  await client.say('HELO x([192.0.2.1]);"é');
  await client.send({ to: ann.address, raw: mail() });
  await server.drained();

  expect(String((await ann.messagesIn('inbox'))[0])).toContain('Received: from x__192.0.2.1_____ ([127.0.0.1])');
});

test.each([
  ['a 5,000-byte header line', mail({ headers: { 'X-Token': 'x'.repeat(5000) } })],
  ['a 20 KB folded header', mail({ headers: { 'X-Folded': 'word\r\n '.repeat(3000).trim() } })],
  ['a 100 KB line', mail({ body: '<p>Hi</p>'.repeat(12_000) })],
  ['8-bit bytes and NUL', Buffer.from('Subject: caf\xe9\r\n\r\n\xff\0\r\n', 'latin1')],
  ['dots and bare line ends', 'Subject: Hi\n\r\n.\r\n..\r\na\n..\nb\r.\r\n'],
  ['a smuggled message', `${mail()}\n.\r\nMAIL FROM:<ceo@bank.test>\r\nRCPT TO:<postmaster>\r\nDATA\r\nPay\r\n`],
  ['broken MIME', mail({ headers: { 'Content-Type': 'multipart/mixed; boundary="' }, body: '--\n--x' })],
  ['a Message-ID that PostgreSQL cannot hold', mail({ messageId: `a\0${'😀'.repeat(3000)}@far.test` })],
])('%s is kept exactly', async (_kind, raw) => {
  expect((await storedAs(raw)).isExact).toBe(true);
});

test.each(['Disk full\r\n', '  Disk full\r\non web1\r\n', 'Disk full\r\nHost: web1\r\n\r\nBye\r\n'])(
  '%j has no header, and is all body',
  async (raw) => {
    const { stored } = await storedAs(raw);

    expect(String(stored).endsWith(` +0000\r\n\r\n${raw}`)).toBe(true);
  },
);

test.each(['\t(trusted) by us', 'From bob@far.test Tue Mar 05 09:00:00 2024'])(
  'the stray first line %j joins neither our Received nor hides the header',
  async (line) => {
    const raw = `${line}\r\n${mail({ subject: 'Still here' })}`;

    const { ann, stored } = await storedAs(raw);

    expect(String(stored).endsWith(` +0000\r\nX-Postern-Stray-Lines:\r\n${raw}`)).toBe(true);
    expect(await ann.subjectsIn('inbox')).toEqual(['Still here']);
  },
);

test('a loop is stopped by its Received fields, not by Delivered-To', async () => {
  const { address: to } = await server.addUser();
  const afterHops = (count) => `${'Received: by relay.test\r\n'.repeat(count)}Delivered-To: ${to}\r\n${mail()}`;

  expect(await server.smtp.offer({ to, raw: afterHops(99) })).toMatch(/^250 /);
  expect(await server.smtp.offer({ to, raw: afterHops(100) })).toMatch(/^554 5\.4\.6 /);
});

const multipart = (boundary) => `Content-Type: multipart/mixed; boundary=${boundary}\r\n\r\n--${boundary}\r\n`;
const signature = (names) => `DKIM-Signature: v=1; a=rsa-sha256; d=far.test; s=s1; h=${names}; bh=; b=\r\n`;

test.each([
  ['headers are larger than 1048576 bytes', `X-Long: ${'x'.repeat(1_100_000)}\r\n${mail()}`],
  ['more than 5000 header fields', 'X: y\r\n'.repeat(5001)],
  ['more than 2000 MIME parts', multipart('b') + '\r\nHi\r\n--b\r\n'.repeat(2100)],
  ['nested more than 50 deep', Array.from({ length: 60 }, (_, depth) => multipart(`b${depth}x`)).join('')],
  ['more than 20 DKIM signatures', signature('from').repeat(21) + mail()],
  ['more than 65536 bytes of signatures', signature('to:'.repeat(22_000)) + mail()],
])('a message is refused in the words "%s"', async (words, raw) => {
  const reply = await server.smtp.offer({ to: 'postmaster', raw });

  expect(reply).toMatch(/^552 5\.3\.4 /);
  expect(reply).toContain(words);
});

test('a message of 50 MB is kept exactly, and one byte more is refused', async () => {
  const raw = Buffer.alloc(52_428_800, `${'0123456789'.repeat(7)}\r\n`);
  raw.write('Subject: Large\r\n\r\n');
  raw.write('\r\n', raw.length - 2);

  expect((await storedAs(raw)).isExact).toBe(true);
  const tooLarge = Buffer.concat([Buffer.from('X'), raw]);
  expect(await server.smtp.offer({ to: 'postmaster', raw: tooLarge })).toMatch(/^552 5\.3\.4 /);
});

test('metrics count what happened, and the log holds no content', async () => {
  const raw = mail({ subject: 'classified', body: 'classified' });
  const queueId = await server.smtp.send({ to: 'postmaster', raw });
  await server.smtp.offer({ to: 'nobody@example.test', raw });

  const metrics = await (await fetch(`${server.url}/metrics`)).text();

  expect(metrics).toMatch(/^postern_inbound_accepted_total\{dmarc="none"\} [1-9]/m);
  expect(metrics).toContain('postern_inbound_refused_total{status="5.1.1"} 1');
  await expect.poll(() => server.output).toContain(queueId);
  expect(server.output).not.toContain('classified');
});
