import { randomBytes } from 'node:crypto';
import { mail, startMinio, startPostgres, startServer, startValkey } from '@postern/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

function withAttachment(subject, bytes, lineLength = 76) {
  const encoded = bytes.toString('base64').replace(new RegExp(`.{${lineLength}}`, 'g'), '$&\r\n');
  const body = `A preamble\n\n\n--b\n\nSee the file.\n--b\nContent-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n${encoded}\n\n\n--b--\nAn epilogue`;
  return mail({ subject, headers: { 'Content-Type': 'multipart/mixed; boundary=b' }, body });
}

const endsWith = (download, raw) => download.subarray(-Buffer.byteLength(raw)).equals(Buffer.from(raw));

describe.each(['the embedded stores', 'PostgreSQL, Valkey and MinIO'])('on %s', (kind) => {
  const cleanUp = new AsyncDisposableStack();
  let server;

  beforeAll(async () => {
    const outside = kind.includes('embedded') ? [] : await Promise.all([startPostgres(), startValkey(), startMinio()]);
    const [database, redis, s3] = outside.map((store) => cleanUp.use(store).url);
    const env = database ? { POSTERN_DATABASE_URL: database, POSTERN_REDIS_URL: redis, POSTERN_S3_URL: s3 } : {};
    server = cleanUp.use(await startServer({ env }));
  });
  afterAll(() => cleanUp.disposeAsync());

  async function objects(folder) {
    const stores = await server.stores();
    const names = await Array.fromAsync(stores.objects.list(folder), ({ name }) => name);
    return Promise.all(names.map((name) => stores.objects.get(name)));
  }
  const storedBytes = async () => Buffer.concat(await objects('blobs')).length;

  test('a download is our headers and then the bytes that were sent', async () => {
    const ann = await server.addUser();
    const broken = Buffer.from(
      'Content-Type: multipart/mixed; boundary=\r\nSubject: caf\xe9\0\r\n\r\n--\r\n.\r\n\xff\n\r\r\n',
      'latin1',
    );
    const sent = [
      mail(),
      broken,
      withAttachment('Large', randomBytes(3_000_000), 60),
      mail({ body: 'long line '.repeat(300_000) }),
    ];

    await server.deliver(ann, ...sent);

    const downloads = await ann.messagesIn('inbox');
    expect(downloads.map((download, index) => endsWith(download, sent[index]))).toEqual([true, true, true, true]);
    expect(downloads[0].toString()).toMatch(
      new RegExp(`^Delivered-To: ${ann.address}\r\nReturn-Path: <sender@far.test>\r\n`),
    );
    expect((await ann.emailsIn('inbox')).map(({ size }) => size)).toEqual(downloads.map(({ length }) => length));
  });

  test('a resend arrives once, and its drop is traced', async () => {
    const ann = await server.addUser();
    const invoice = mail({ subject: 'Invoice 17' });

    await server.deliver(ann, invoice);
    const second = await server.smtp.send({ to: ann.address, raw: `Received: by another.far.test\r\n${invoice}` });
    await server.drained();

    expect(await ann.subjectsIn('inbox')).toEqual(['Invoice 17']);
    expect((await server.cli(['trace', second])).stdout).toMatch(/accepted .*\n.* repeat /);
  });

  test('messages that only look alike are all delivered', async () => {
    const ann = await server.addUser();
    const anonymous = mail({ messageId: null });

    await server.deliver(
      ann,
      mail({ messageId: 'one@far.test', body: 'A' }),
      mail({ messageId: 'one@far.test', body: 'B' }),
      anonymous,
      anonymous,
    );

    expect(await ann.subjectsIn('inbox')).toHaveLength(4);
  });

  test('a job that runs again delivers nothing, even after the email was destroyed', async () => {
    const ann = await server.addUser();
    await server.stop();
    await server.start({ roles: ['inbound', 'api'] });
    await server.smtp.send({ to: ann.address, raw: mail({ messageId: null }) });
    const stores = await server.stores();
    const [{ id, row }] = await stores.database`select id, row_to_json(queue_batches)::text as row from queue_batches`;
    const bytes = await stores.objects.get(`spool/${id}`);
    await server.stop();
    await server.start();
    await server.drained();
    const [email] = await ann.emailsIn('inbox');
    await ann.call('Email/set', { destroy: [email.id] });

    const again = await server.stores();
    await again.objects.put(`spool/${id}`, [bytes]);
    await again.database`insert into queue_batches select * from json_populate_record(null::queue_batches, ${row}::text::json)`;
    await server.drained();

    expect(await ann.subjectsIn('inbox')).toEqual([]);
  });

  test('NUL and huge identifiers do not stop a delivery', async () => {
    const ann = await server.addUser();
    const longId = `${randomBytes(6000).toString('hex')}@far.test`;
    const words = Array.from({ length: 300_000 }, (_, index) => `w${index.toString(36)}${index % 10 ? '' : '\n'}`).join(
      ' ',
    );

    await server.deliver(
      ann,
      mail({ subject: '=?utf-8?Q?a=00b?=', headers: { 'Content-Transfer-Encoding': 'base64' }, body: 'YQBi' }),
      mail({ subject: 'Long', messageId: longId, body: words }),
      mail({ subject: 'Re: Long', references: [longId] }),
    );

    const [nul, long, reply] = await ann.emailsIn('inbox');
    expect(nul.subject).toBe('ab');
    expect(reply.threadId).toBe(long.threadId);
  });

  test('forty recipients share one blob, and none sees another', async () => {
    const users = await Promise.all(Array.from({ length: 40 }, () => server.addUser()));
    const before = await storedBytes();

    await server.smtp.send({
      to: users.map(({ address }) => address),
      raw: mail({ body: randomBytes(20_000).toString('hex') }),
    });
    await server.drained();

    expect((await storedBytes()) - before).toBeLessThan(30_000);
    const [download] = await users[7].messagesIn('inbox');
    expect(users.filter(({ address }) => download.includes(address))).toEqual([users[7]]);
  });

  test('a forwarded attachment is stored once, and outlives its first message', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const pdf = randomBytes(1_500_000);
    const forward = withAttachment('Fwd: Report', pdf, 72);
    const before = await storedBytes();

    await server.deliver(ann, withAttachment('Report', pdf));
    await server.deliver(bob, forward);
    await ann.call('Email/set', { destroy: (await ann.emailsIn('inbox')).map(({ id }) => id) });

    expect((await storedBytes()) - before).toBeLessThan(1_510_000);
    expect(endsWith((await bob.messagesIn('inbox'))[0], forward)).toBe(true);
  });

  test('a message that fails is parked, and its neighbours go on', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const { database } = await server.stores();
    await database`update mailboxes set role = null where account_id = ${bob.account.id} and role = 'inbox'`;

    const [queueId] = await Promise.all(
      [bob, ann, ann, ann].map(({ address }) => server.smtp.send({ to: address, raw: mail() })),
    );
    await expect
      .poll(async () =>
        (await database`update queue_batches set due_at = now() returning state`).map(({ state }) => state),
      )
      .toEqual(['parked']);

    expect(await ann.subjectsIn('inbox')).toHaveLength(3);
    expect(JSON.parse((await server.cli(['queue', 'list', '--json'])).stdout)).toMatchObject([
      { queueId, state: 'parked' },
    ]);
    expect((await server.cli(['verify'])).code).toBe(0);

    await database`update mailboxes set role = 'inbox' where account_id = ${bob.account.id} and name = 'Inbox'`;
    await database`update queue_batches set state = 'queued'`;
    await server.drained();
    expect(await bob.subjectsIn('inbox')).toHaveLength(1);
  });

  test('stored bytes are encrypted, the spool ends empty, and removing every user destroys every key', async () => {
    await server.deliver(await server.addUser(), mail({ body: 'a plain secret' }));
    expect(Buffer.concat(await objects('blobs')).includes('secret')).toBe(false);
    await expect.poll(() => objects('spool')).toEqual([]);
    expect(await server.cli(['verify'])).toMatchObject({ code: 0 });

    const stores = await server.stores();
    for (const account of await stores.directory.accounts.list()) await stores.mailstore.destroyAccount(account);

    expect(
      await stores.database`select from blobs union all select from emails union all select from thread_links`,
    ).toHaveLength(0);
  });
});
