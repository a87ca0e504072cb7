import { randomBytes } from 'node:crypto';
import { mail } from '@postern/testkit';
import { expect, test } from 'vitest';
import { multipart, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const FROM = 'From: sender@far.test\r\n';
const part = (type, body, more = '') => `Content-Type: ${type}\r\n${more}\r\n${body}`;

/** Sends one message, given with a character for each byte, to a new user. */
async function receive(raw, options?) {
  const user = await server.addUser();
  await server.deliver(user, Buffer.from(raw, 'latin1'));
  const [email] = await user.emailsIn('inbox', options);
  return { user, client: await user.jmap(), email };
}

test('an email has its headers, its body and its place', async () => {
  const raw = mail({ from: 'Ann Roe <ann@far.test>', messageId: 'one@far.test', body: 'Good morning.' });
  const { user, client, email } = await receive(raw, { fetchTextBodyValues: true });

  expect(email).toMatchObject({
    mailboxIds: { [await user.mailboxId('inbox')]: true },
    keywords: {},
    from: [{ name: 'Ann Roe', email: 'ann@far.test' }],
    cc: null,
    messageId: ['one@far.test'],
    preview: 'Good morning.',
    hasAttachment: false,
    textBody: [{ partId: '1', type: 'text/plain', size: 15 }],
    bodyValues: { 1: { value: 'Good morning.\n', isTruncated: false, isEncodingProblem: false } },
  });
  const downloaded = await client.download(email.blobId);
  expect(downloaded.length).toBe(email.size);
  expect(downloaded.toString().endsWith(raw)).toBe(true);
  expect((await user.call('Thread/get', { ids: [email.threadId] })).list).toEqual([
    { id: email.threadId, emailIds: [email.id] },
  ]);
});

test('a header can be read in every form that suits it', async () => {
  const expected = {
    'header:x-TAG': ' two',
    'header:X-Tag:asText:all': ['café', 'two'],
    'header:Cc:asGroupedAddresses': [{ name: 'A', addresses: [{ name: null, email: 'a@far.test' }] }],
    'header:List-Post:asURLs': ['mailto:list@far.test'],
    'header:X-Due:asDate': '2024-03-05T09:00:00+01:00',
    'header:References:asMessageIds': ['a@far.test'],
    'header:X-None': null,
    'header:X-None:all': [],
  };
  const fields = [
    'X-Tag: =?utf-8?Q?caf=C3=A9?=',
    'X-Tag: two',
    'Cc: A: a@far.test;',
    'List-Post: <mailto:list@far.test>',
    'X-Due: 5 Mar 2024 09:00 +0100',
    'References: <a@far.test>',
  ];
  const properties = [...Object.keys(expected), 'headers'];
  const { email } = await receive(`${FROM}${fields.join('\r\n')}\r\n\r\nHi\r\n`, { properties });

  expect(email).toMatchObject(expected);
  expect(email.headers.at(-1)).toEqual({ name: 'References', value: ' <a@far.test>' });
});

test.each([
  ['Subject: =?ks_c_5601-1987?B?yLjAxw==?=', { subject: '회의' }],
  ['Subject: caf\xe9\r\nContent-Type: text/plain; charset=iso-8859-1', { subject: 'café' }],
  ['Subject: Hi\r\nContent-Type: text/plain; charset=x-unheard-of', { subject: 'Hi', preview: 'Body' }],
  ['Subject: =?utf-8?Q?caf=C3?= =?utf-8?Q?=A9?=', { subject: 'café' }],
  ['Subject: =?iso-2022-jp?B?GyRCMnE1RBsoQg==?= =?iso-2022-jp?B?GyRCO3FOQRsoQg==?=', { subject: '会議資料' }],
  ['From: Ann Roe, MSc <ann@far.test>', { from: [{ name: 'Ann Roe, MSc', email: 'ann@far.test' }] }],
  ['From: =?utf-8?Q?Roe=2C_Ann?= <ann@far.test>', { from: [{ name: 'Roe, Ann', email: 'ann@far.test' }] }],
  [
    'To: undisclosed-recipients:;\r\nCc: A: a@far.test;, B: b@far.test;',
    { to: [], cc: [{ email: 'a@far.test' }, { email: 'b@far.test' }] },
  ],
  ['Subject: No date', { sentAt: null }],
  ['Date: soon', { sentAt: null }],
  ['Date: 3 Feb 99 10:00 EST', { sentAt: '1999-02-03T10:00:00-05:00' }],
  ['Received: by far.test; Wed,\r\n 3 Feb 1999 10:00:00 -0500', { sentAt: null }],
])('%j is read as %j', async (fields, expected) => {
  const sentAfter = Date.now() - 1000;
  const { email } = await receive(`${fields.startsWith('From') ? '' : FROM}${fields}\r\n\r\nBody\r\n`);

  expect(email).toMatchObject(expected);
  expect(Date.parse(email.receivedAt)).toBeGreaterThanOrEqual(sentAfter);
});

test('attachments keep their names, however they were written', async () => {
  const named = (parameters) => part('application/pdf', 'PDF', `Content-Disposition: attachment; ${parameters}\r\n`);
  const { email } = await receive(
    FROM +
      multipart(
        'mixed',
        named("filename*0*=utf-8''men%C3; filename*1*=%BC.pdf"),
        named(`filename*0*="Chef's list"; filename*1*=".pdf"`),
        part('application/pdf; name="old.pdf"', 'PDF'),
      ),
  );
  expect(email.attachments.map(({ name }) => name)).toEqual(['menü.pdf', "Chef's list.pdf", 'old.pdf']);
});

test('an attached text is not the body, and texts around a picture are all shown', async () => {
  const partIds = (parts) => parts.map(({ partId }) => partId);
  const notes = part('text/plain', 'Notes', 'Content-Disposition: attachment\r\n');
  const first = await receive(FROM + multipart('mixed', part('text/html', '<p>Hi</p>'), notes));
  expect([partIds(first.email.textBody), partIds(first.email.attachments)]).toEqual([['1'], ['2']]);

  const picture = part('image/png', 'PNG', 'Content-Disposition: inline\r\nContent-Language: en (UK), de\r\n');
  const { email } = await receive(
    FROM + multipart('mixed', part('text/plain', 'Before'), picture, part('text/plain', 'After')),
    { properties: ['textBody', 'bodyValues', 'bodyStructure'], fetchAllBodyValues: true, maxBodyValueBytes: 5 },
  );
  expect(partIds(email.textBody)).toEqual(['1', '2', '3']);
  expect(email.bodyValues).toEqual({
    1: { value: 'Befor', isTruncated: true, isEncodingProblem: false },
    3: { value: 'After', isTruncated: false, isEncodingProblem: false },
  });
  expect(email.bodyStructure).toMatchObject({
    partId: null,
    blobId: null,
    subParts: [{ partId: '1' }, { type: 'image/png', language: ['en', 'de'] }, { partId: '3' }],
  });
});

test('large attachments download as they were before encoding', async () => {
  const files = [3_000_000, 2_500_001, 2_000_002, 10].map((size) => randomBytes(size));
  const encoded = (file, index) => file.toString('base64').replace(new RegExp(`.{${76 - index}}`, 'g'), '$&\r\n');
  const text = 'A line of text.\r\n'.repeat(150_000);
  const parts = files.map((file, index) =>
    part('application/pdf', encoded(file, index), 'Content-Transfer-Encoding: base64\r\n'),
  );
  const { client, email } = await receive(FROM + multipart('mixed', ...parts, part('text/csv', text)));

  for (const [index, file] of [...files, Buffer.from(text)].entries()) {
    const { blobId, size } = email.attachments[index];
    expect(size).toBe(file.length);
    expect((await client.download(blobId)).equals(file)).toBe(true);
  }
});

test('a download cannot run on our origin, whatever type and name are asked for', async () => {
  const { client, email } = await receive(`${FROM}${part('text/html', '<script>alert(1)</script>\r\n')}`);
  const download = async (values) => {
    const url = client.url(client.session.downloadUrl, { blobId: email.htmlBody[0].blobId, name: 'a', ...values });
    const response = await fetch(url, { headers: client.headers });
    return { status: response.status, ...Object.fromEntries(response.headers) };
  };

  expect(await download({ type: 'text/html', name: 'menü"\r\n.html' })).toMatchObject({
    'content-type': 'text/html',
    'content-disposition': `attachment; filename="men____.html"; filename*=UTF-8''men%C3%BC%22%0D%0A.html`,
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
  });
  for (const type of ['text/javascript', 'a/b\r\nSet-Cookie: x', '']) {
    expect((await download({ type }))['content-type']).toBe('application/octet-stream');
  }
  expect((await download({ blobId: `${email.blobId}_9` })).status).toBe(404);
});
