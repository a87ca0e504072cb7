import assert from 'node:assert/strict';
import { hash, randomBytes } from 'node:crypto';
import { DAY_MS } from '@postern/platform';
import { mail } from '@postern/testkit';
import { afterAll, expect, test } from 'vitest';
import { errorOf, multipart, serverForFile } from './fixtures.ts';

const server = await serverForFile();
const { mailstore, directory, database } = await server.stores();
afterAll(async () => assert.deepEqual(await mailstore.verify(), []));

async function writer(details = {}) {
  const user = await server.addUser(undefined, details);
  const client = await user.jmap();
  const mailboxIds = { [await user.mailboxId('drafts')]: true };
  const outcome = ({ created, notCreated }) => created?.k ?? notCreated.k;
  return {
    user,
    client,
    mailboxIds,
    create: async (email) => outcome(await user.call('Email/set', { create: { k: { mailboxIds, ...email } } })),
    add: async (email) => outcome(await user.call('Email/import', { emails: { k: { mailboxIds, ...email } } })),
    read: async ({ id }, options = {}) =>
      (await user.call('Email/get', { ids: [id], fetchAllBodyValues: true, ...options })).list[0],
  };
}

const post = (client, body, headers = {}) =>
  fetch(client.url(client.session.uploadUrl), {
    method: 'POST',
    headers: { ...client.headers, ...headers },
    body,
    duplex: 'half',
  });
const text = { textBody: [{ partId: 't' }], bodyValues: { t: { value: 'Grüße\nAnn' } } };

test('an upload of any size or type comes back as it was', async () => {
  const { client } = await writer();
  const repeating = Buffer.alloc(13 * 2 ** 20, 'abcd');
  for (const bytes of [Buffer.alloc(0), Buffer.from('{not json'), randomBytes(9 * 2 ** 20), repeating, repeating]) {
    const blob = await (await post(client, bytes, { 'content-type': 'application/json' })).json();
    expect(blob).toMatchObject({ accountId: client.accountId, size: bytes.length, type: 'application/json' });
    expect((await client.download(blob.blobId)).equals(bytes)).toBe(true);
  }
  expect(await (await post(client, Buffer.from('x'))).json()).toMatchObject({ type: 'application/octet-stream' });
});

test('an upload past the limit is refused, whether or not it states its length', async () => {
  const { client } = await writer();
  const bytes = Buffer.alloc(client.session.capabilities['urn:ietf:params:jmap:core'].maxSizeUpload + 1);
  for (const body of [bytes, ReadableStream.from([bytes])]) {
    const response = await post(client, body);
    expect([response.status, (await response.json()).limit]).toEqual([413, 'maxSizeUpload']);
  }
});

test('an unused upload expires, and an email keeps what it was made from', async () => {
  const { client, create, read, user } = await writer();
  const [used, unused] = [await client.upload(randomBytes(200_000)), await client.upload('unused')];
  await database`update uploads set expires_at = ${Date.now() + DAY_MS / 4} where account_id = ${user.account.id}`;
  const draft = await create({ attachments: [{ blobId: used }] });

  await mailstore.uploads.expire(Date.now() + DAY_MS / 2);
  await expect(client.download(unused)).rejects.toThrow('404');
  const bytes = await client.download(used);

  await mailstore.uploads.expire(Date.now() + 2 * DAY_MS);
  await expect(client.download(used)).rejects.toThrow('404');
  expect((await client.download((await read(draft)).attachments[0].blobId)).equals(bytes)).toBe(true);
});

test("past a user's room for uploads, the oldest go", async () => {
  const { client, user } = await writer();
  const [oldest, newer] = [await client.upload('oldest'), await client.upload('newer')];
  await database`update uploads set size = ${2 ** 29} where account_id = ${user.account.id}`;
  await client.upload('newest');

  await expect(client.download(oldest)).rejects.toThrow('404');
  expect((await mailstore.uploads.find(user.account, user.account.id, parseInt(newer.split('-')[1], 36))).size).toBe(
    2 ** 29,
  );
});

test('a draft reads back with the headers, bodies and attachments that it was given', async () => {
  const { client, create, read } = await writer();
  const headers = {
    from: [{ name: 'Roe, Änn', email: 'ann@example.test' }],
    to: [{ name: null, email: 'half-typed' }],
    bcc: [{ name: 'Cy', email: 'Cy@far.test' }],
    subject: 'Menü',
    sentAt: '2024-03-05T09:00:00+05:30',
    references: ['a@far.test', 'b@far.test'],
    'header:Cc:asGroupedAddresses': [{ name: 'Team', addresses: [{ name: null, email: 'bob@far.test' }] }],
    'header:List-Post:asURLs': ['mailto:list@far.test'],
    'header:X-Tag:all': [' one', ' two'],
  };
  const picture = { type: 'image/png', cid: 'logo', disposition: 'inline', name: 'logo.png' };
  const file = { type: 'text/csv', charset: 'iso-8859-1', name: 'menü.csv', language: ['de'] };
  const draft = await create({
    ...headers,
    keywords: { $Draft: true },
    textBody: text.textBody,
    htmlBody: [{ partId: 'h', type: 'text/html' }],
    bodyValues: { ...text.bodyValues, h: { value: '<img src="cid:logo">' } },
    attachments: [
      { ...picture, blobId: await client.upload('png') },
      { ...file, blobId: await client.upload('a;b\n') },
    ],
  });

  expect(await read(draft, { properties: Object.keys(headers) })).toEqual({ id: draft.id, ...headers });
  const email = await read(draft);
  expect(email).toMatchObject({ ...draft, keywords: { $draft: true }, attachments: [picture, file] });
  expect(email.messageId[0]).toMatch(/@example\.test$/);
  expect(email.bodyValues[email.textBody[0].partId].value).toBe('Grüße\nAnn');
  expect(String(await client.download(email.attachments[1].blobId))).toBe('a;b\n');
});

test('a draft is replaced in one call, keeping an attachment of the old version', async () => {
  const { client, create, read, user, mailboxIds } = await writer();
  const old = await read(await create({ ...text, attachments: [{ blobId: await client.upload('kept'), name: 'a' }] }));
  const bodyStructure = { subParts: [{ partId: 't' }, { ...old.attachments[0], partId: null }] };
  const { created, destroyed } = await user.call('Email/set', {
    create: { k: { mailboxIds, bodyStructure, bodyValues: text.bodyValues } },
    destroy: [old.id],
  });

  expect(destroyed).toEqual([old.id]);
  expect(String(await client.download((await read(created.k)).attachments[0].blobId))).toBe('kept');
});

test('an ambiguous or impossible draft is refused, naming the property', async () => {
  const { create, client } = await writer();
  const blobId = await client.upload('x');
  const part = (changes) => ({ ...text, textBody: [{ partId: 't', ...changes }] });
  for (const [email, property] of [
    [{ headers: [] }, 'headers'],
    [{ id: 'M1' }, 'id'],
    [{ mailboxIds: {} }, 'mailboxIds'],
    [{ subject: 'a', 'header:subject': 'b' }, 'header:subject'],
    [{ 'header:From:asDate': '2024-03-05T09:00:00Z' }, 'header:From:asDate'],
    [{ to: 'bob@far.test' }, 'to'],
    [{ 'header:Content-Type': 'text/html' }, 'header:Content-Type'],
    [{ ...text, bodyStructure: { partId: 't' } }, 'bodyStructure'],
    [{ subject: 'a', bodyStructure: { blobId, 'header:Subject': 'b' } }, 'subject'],
    [{ bodyStructure: { type: 'multipart/mixed' } }, 'bodyStructure/subParts'],
    [{ ...text, textBody: [{ partId: 't' }, { partId: 't' }] }, 'textBody'],
    [{ ...text, bodyValues: { t: { value: 'a', isTruncated: true } } }, 'bodyValues'],
    [part({ type: 'text/html' }), 'textBody'],
    [part({ partId: 'absent' }), 'textBody/0/partId'],
    [part({ blobId }), 'textBody/0/partId'],
    [part({ charset: 'utf-8' }), 'textBody/0/charset'],
    [part({ size: 1 }), 'textBody/0/size'],
    [part({ 'header:Content-Transfer-Encoding': '8bit' }), 'textBody/0/header:Content-Transfer-Encoding'],
  ]) {
    expect(await create(email)).toMatchObject({
      type: 'invalidProperties',
      properties: expect.arrayContaining([property]),
    });
  }
  const missing = await create({ attachments: [{ blobId: 'a' }, { blobId }, { blobId: 'b' }] });
  expect(missing).toMatchObject({ type: 'blobNotFound', notFound: ['a', 'b'] });
  const large = { blobId: await client.upload(Buffer.alloc(2 ** 20)) };
  expect(await create({ attachments: Array.from({ length: 37 }, () => large) })).toMatchObject({ type: 'tooLarge' });
});

test('an import keeps the bytes, and is dated by its newest Received field', async () => {
  const { client, add, read } = await writer({ quotaBytes: 1000 });
  const raw = `Received: by b;\r\n Wed, 6 Mar 2024 10:00:00 +0100\r\nReceived: by a; 5 Mar 2024 09:00 GMT\r\n${mail()}`;
  const email = await add({ blobId: await client.upload(raw) });

  expect(String(await client.download(email.blobId))).toBe(raw);
  expect(await read(email)).toMatchObject({ receivedAt: '2024-03-06T09:00:00Z', size: raw.length });
  expect(await add({ blobId: await client.upload('no mail') })).toMatchObject({ type: 'invalidEmail' });
  expect(await add({ blobId: 'absent' })).toMatchObject({ type: 'invalidProperties', properties: ['blobId'] });
  expect(await add({ blobId: await client.upload(mail({ body: 'x'.repeat(900) })) })).toMatchObject({
    type: 'overQuota',
  });
});

test('when an import merges threads, the ids that it reports are the ones that last', async () => {
  const { client, user, mailboxIds } = await writer();
  const emails = {};
  for (const [messageId, references] of [
    ['a@x', []],
    ['c@x', ['b@x']],
    ['b@x', ['a@x']],
  ]) {
    emails[messageId[0]] = { mailboxIds, blobId: await client.upload(mail({ messageId, references })) };
  }
  const created = Object.values((await user.call('Email/import', { emails })).created);

  const { list } = await user.call('Thread/get', { ids: [created[0].threadId] });
  expect(list[0].emailIds).toEqual(created.map(({ id }) => id));
});

test('an attached message is parsed whatever its type, and its own attachments download', async () => {
  const { client, create, read, user } = await writer();
  const inner = `Subject: Inner\r\n${multipart('mixed', '\r\nText', 'Content-Type: application/pdf\r\n\r\nPDF')}`;
  const blobId = await client.upload(inner);
  const { attachments } = await read(await create({ attachments: [{ blobId, type: 'message/rfc822' }, { blobId }] }));
  const [junk, blobIds] = [await client.upload('%PDF-1.4'), [blobId, ...attachments.map((each) => each.blobId)]];

  const result = await user.call('Email/parse', { blobIds: [...blobIds, junk, 'absent'] });
  expect(result).toMatchObject({ notParsable: [junk], notFound: ['absent'] });
  for (const id of blobIds) {
    expect(result.parsed[id]).toMatchObject({ subject: 'Inner', preview: 'Text' });
    expect(String(await client.download(result.parsed[id].attachments[0].blobId))).toBe('PDF');
  }
  expect(await errorOf(user, 'Email/parse', { blobIds, properties: ['header:From:asDate'] })).toBe('invalidArguments');
});

test("identities follow the account's addresses, and no other address can be added", async () => {
  const { user } = await writer({ name: 'Ann' });
  const other = await server.addUser();
  const first = await user.call('Identity/get');
  expect(first.list).toMatchObject([{ email: user.address, name: 'Ann', mayDelete: false }]);
  const [{ id }] = first.list;

  const alias = `alias-${user.address}`;
  await directory.aliases.add(alias, [user.account]);
  expect((await user.call('Identity/changes', { sinceState: first.state })).created).toHaveLength(1);
  const result = await user.call('Identity/set', {
    create: {
      tag: { email: alias.replace('@', '+shop@') },
      stolen: { email: other.address },
      all: { email: '*@example.test' },
    },
    update: { [id]: { textSignature: 'A\0nn' }, '#tag': { email: other.address } },
    destroy: [id],
  });
  expect(result).toMatchObject({
    created: { tag: { mayDelete: true, name: '' } },
    notCreated: { stolen: { type: 'forbiddenFrom' }, all: { type: 'forbiddenFrom' } },
    notUpdated: { [result.created.tag.id]: { properties: ['email'] } },
    notDestroyed: { [id]: { type: 'forbidden' } },
  });

  await directory.aliases.remove(alias, []);
  await directory.accounts.update(user.account, { name: 'Ann Roe' });
  await expect
    .poll(async () => (await user.call('Identity/get')).list)
    .toMatchObject([{ id, name: 'Ann Roe', textSignature: 'A\0nn' }]);
});

test('blobs are put together from text, base64 and other blobs, and read back in ranges', async () => {
  const { client } = await writer();
  const create = {
    fox: { data: [{ 'data:asText': 'The quick brown fox' }] },
    mixed: { type: 'a/b', data: [{ blobId: '#fox', offset: 4, length: 5 }, { 'data:asBase64': '/w==' }] },
    past: { data: [{ blobId: '#fox', offset: 4, length: 16 }] },
    both: { data: [{ 'data:asText': 'a', 'data:asBase64': 'YQ==' }] },
    garbled: { data: [{ 'data:asBase64': 'not base64!!' }] },
  };
  const [[, { created, notCreated }], [, whole], [, range]] = await client.request(
    ['Blob/upload', { create }],
    ['Blob/get', { ids: ['#fox', '#mixed', 'absent'] }],
    ['Blob/get', { ids: ['#fox'], offset: 16, length: 9, properties: ['data:asText', 'digest:sha', 'size'] }],
  );

  expect(created.mixed).toMatchObject({ type: 'a/b', size: 6 });
  expect(Object.keys(notCreated)).toEqual(['past', 'both', 'garbled']);
  expect(whole.notFound).toEqual(['absent']);
  expect(whole.list).toEqual([
    { id: created.fox.id, 'data:asText': 'The quick brown fox', size: 19 },
    { id: created.mixed.id, 'data:asBase64': btoa('quick\xff'), isEncodingProblem: true, size: 6 },
  ]);
  const digest = hash('sha1', 'fox', 'base64');
  expect(range.list).toEqual([
    { id: created.fox.id, 'data:asText': 'fox', 'digest:sha': digest, isTruncated: true, size: 19 },
  ]);
});

test('a blob is traced to the email, thread and mailboxes that hold it', async () => {
  const { create, read, user, mailboxIds } = await writer();
  const { id, threadId, textBody } = await read(await create(text));
  const ids = [textBody[0].blobId, 'absent'];

  expect((await user.call('Blob/lookup', { ids, typeNames: ['Email', 'Thread', 'Mailbox'] })).list).toEqual([
    { id: ids[0], matchedIds: { Email: [id], Thread: [threadId], Mailbox: Object.keys(mailboxIds) } },
    { id: 'absent', matchedIds: { Email: [], Thread: [], Mailbox: [] } },
  ]);
  expect(await errorOf(user, 'Blob/lookup', { ids, typeNames: ['Calendar'] })).toBe('unknownDataType');
});

test('the state of a quota moves when the default that it follows has changed', async () => {
  const { user } = await writer();
  const { state, list } = await user.call('Quota/get');
  expect((await user.call('Quota/changes', { sinceState: state })).updated).toEqual([]);
  // As if it had been shown before a restart with another POSTERN_DEFAULT_QUOTA.
  await database`update mail_accounts set shown_quota = 1000 where account_id = ${user.account.id}`;

  const changes = await user.call('Quota/changes', { sinceState: state });
  expect(changes).toMatchObject({ updated: [list[0].id], updatedProperties: null });
  expect((await user.call('Quota/get')).state).toBe(changes.newState);
});

test('the quota follows the mail, and the limit that the operator sets', async () => {
  const { create, user } = await writer({ quotaBytes: 5000 });
  const empty = await user.call('Quota/get');
  const [{ id }] = empty.list;
  expect(empty.list).toMatchObject([{ resourceType: 'octets', scope: 'account', used: 0, hardLimit: 5000 }]);

  const { size } = await create(text);
  const changes = await user.call('Quota/changes', { sinceState: empty.state });
  expect(changes).toMatchObject({ created: [], updated: [id], updatedProperties: ['used'] });
  await server.cli(['user', 'set', user.address, '--quota', '1MB']);
  expect(await user.call('Quota/changes', { sinceState: changes.newState })).toMatchObject({
    updated: [id],
    updatedProperties: null,
  });
  await expect
    .poll(async () => (await user.call('Quota/get')).list)
    .toMatchObject([{ used: size, hardLimit: 2 ** 20 }]);
  expect((await user.call('Quota/query', { filter: { type: 'Email' }, sort: [{ property: 'used' }] })).ids).toEqual([
    id,
  ]);
  expect((await user.call('Quota/query', { filter: { resourceType: 'count' } })).ids).toEqual([]);
});
