/** Every way in, against one whole server, and the operator's view of what they queue. */
import { isAscii } from 'node:buffer';
import { randomBytes } from 'node:crypto';
import { connect } from 'node:net';
import { converse, FarWorld, mail, startServer } from '@postern/testkit';
import { dkimVerify } from 'mailauth';
import { simpleParser } from 'mailparser';
import { createTransport } from 'nodemailer';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

let server;
let far;
let stores;
let admin;

beforeAll(async () => {
  server = await startServer({ env: { POSTERN_ALLOW_PRIVATE_TARGETS: 'true' } });
  far = new FarWorld(server);
  stores = await server.stores();
  admin = await server.addUser(undefined, { isAdmin: true });
});
afterAll(async () => {
  await far?.[Symbol.asyncDispose]();
  await server?.[Symbol.asyncDispose]();
});

async function rest(user, method, path, body?, headers = {}) {
  const isJson = body !== undefined && !Buffer.isBuffer(body);
  const response = await fetch(server.url + path, {
    method,
    headers: { authorization: user.authorization, ...(isJson && { 'content-type': 'application/json' }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
  });
  return { ...(await response.json()), httpStatus: response.status };
}

const act = (action, selection) => rest(admin, 'POST', '/v1/admin/queue/actions', { action, ...selection });
const show = (queueId) => rest(admin, 'GET', `/v1/admin/queue/${queueId}`);

/** The server is in local mode, so mail for another domain waits for this. */
async function released({ domain, mx }, count = 1) {
  await expect.poll(async () => (await act('release', { destination: domain })) && mx.messages.length).toBe(count);
  return mx.messages;
}

async function logIn(user) {
  const conversation = await converse(server.settings.submissionPort);
  expect(await conversation.say(`AUTH PLAIN ${btoa(`\0${user.address}\0${user.password}`)}`)).toMatch(/^235/);
  return conversation;
}

async function submit(user, to, raw = mail({ from: user.address }), from = user.address) {
  using conversation = await logIn(user);
  return await conversation.send({ from, to, raw });
}

async function signatures(raw) {
  const records = await stores.outbox.dkim.records('example.test');
  const resolver = async (name) => records.filter((record) => record.name === name).map(({ value }) => [value]);
  const { results } = await dkimVerify(raw, { resolver });
  return results.map(({ status, selector }) => `${status.result} ${selector}`);
}

describe('SMTP', () => {
  test('nodemailer logs in with STARTTLS and with implicit TLS, by PLAIN and LOGIN, and with an app password', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const { secret } = await stores.directory.tokens.create(ann.account, 'copier');
    const ways = [
      {
        port: server.settings.submissionPort,
        requireTLS: true,
        auth: { user: ann.address.toUpperCase(), pass: ann.password },
      },
      {
        port: server.settings.submissionsPort,
        secure: true,
        authMethod: 'LOGIN',
        auth: { user: ann.address, pass: secret },
      },
    ];
    for (const way of ways) {
      const transport = createTransport({ host: '127.0.0.1', tls: { rejectUnauthorized: false }, ...way });
      await transport.sendMail({
        from: ann.address,
        to: bob.address,
        subject: 'Scan',
        text: 'Hello',
        dsn: { notify: 'success' },
      });
    }

    await expect.poll(() => bob.subjectsIn('inbox')).toEqual(['Scan', 'Scan']);
    await expect.poll(() => ann.subjectsIn('inbox')).toEqual(['Delivered mail', 'Delivered mail']);
  });

  test('AUTH LOGIN prompts as old programs expect, and nothing is taken without a login', async () => {
    const ann = await server.addUser();
    using talk = await converse(server.settings.submissionPort);

    expect(await talk.say(`MAIL FROM:<${ann.address}>`)).toMatch(/^530 /);
    expect(await talk.say('AUTH LOGIN')).toBe(`334 ${btoa('Username:')}`);
    expect(await talk.say(btoa(ann.address))).toBe(`334 ${btoa('Password:')}`);
    expect(await talk.say(btoa('wrong'))).toMatch(/^535 5\.7\.8/);
    expect(await talk.say(`AUTH LOGIN ${btoa(ann.address)}`)).toBe(`334 ${btoa('Password:')}`);
    expect(await talk.say(btoa(ann.password))).toMatch(/^235/);

    await stores.directory.accounts.update(ann.account, { password: 'another password' });
    expect(await talk.reply()).toMatch(/^421 4\.7\.0/);
  });

  test('users send only as their own addresses, and only to users who exist', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    await stores.directory.aliases.add('desk@example.test', [ann.account]);
    const as = (from, headers = {}) => submit(ann, bob.address, mail({ from, headers }));

    expect(await submit(ann, bob.address, mail({ from: 'Desk+x@EXAMPLE.test' }), 'desk@example.test')).toMatch(/^250/);
    expect(await submit(ann, bob.address, undefined, bob.address)).toMatch(/^553 5\.7\.1/);
    expect(await submit(ann, 'nobody@example.test')).toMatch(/^550 5\.1\.1/);
    for (const forged of [bob.address, `${ann.address}, ${bob.address}`, `<${bob.address}> <${ann.address}>`]) {
      expect(await as(forged), forged).toMatch(/^550 5\.7\.1/);
    }
    expect(await as(ann.address, { Sender: bob.address })).toMatch(/^550 5\.7\.1/);
    expect(await as(ann.address, { 'from ': bob.address })).toMatch(/^550 5\.6\.0/);
  });

  test('a rough message is completed, loses its Bcc for all but its sender, is signed, and then stays as it is', async () => {
    const [ann, cy] = [await server.addUser(), await server.addUser()];
    const remote = await far.domain();
    const raw = `From: ${ann.address}\nTo: bob@${remote.domain}\r\nBcc:\r\n ${cy.address}\nSubject: Rough  one \n\n.dot \r\nlone\rCR\n\r\n`;

    const reply = await submit(ann, [`bob@${remote.domain}`, cy.address], raw);

    expect(await show(reply.split(' ').at(-1))).toMatchObject({ state: expect.stringMatching(/held|queued/) });
    expect(remote.mx.connections).toBe(0);
    const [{ raw: sent }] = await released(remote);
    await expect.poll(() => cy.subjectsIn('inbox')).toHaveLength(1);
    const [{ selector }] = await stores.outbox.dkim.records('example.test');
    for (const copy of [sent, ...(await cy.messagesIn('inbox'))]) {
      expect(copy.toString()).toMatch(/\r\nDate: .*\r\nMessage-ID: <.*@example\.test>\r\n\r\n\.dot \r\nlone\r\nCR\r\n/);
      expect(copy.toString()).not.toMatch(/^Bcc:/im);
      expect(await signatures(copy)).toEqual([`pass ${selector}`]);
    }
    expect(sent.toString()).not.toContain(cy.address);
    expect(await ann.emailsIn('sent')).toMatchObject([{ bcc: [{ email: cy.address }], keywords: { $seen: true } }]);
  });

  test('a Bcc that goes on in a line without an indent is refused, not sent as the body', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const opening = `From: ${ann.address}\r\nBcc: ${bob.address}`;
    expect(await submit(ann, bob.address, `${opening},\r\nhidden@far.test\r\n\r\nHi\r\n`)).toMatch(/^550 5\.6\.0/);
    expect(await submit(ann, bob.address, `${opening}\r\nHi\r\n`)).toMatch(/^250/);
  });

  test('for a host without 8BITMIME, eight-bit bodies are encoded before the message is signed', async () => {
    const ann = await server.addUser();
    const [old, modern] = [await far.domain({ extensions: [] }), await far.domain()];
    const text = `Grüße ${'x'.repeat(66)} --b \r\n.\r\n= fin`;
    const parts = [
      `Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: 8bit\r\n\r\n${text}`,
      'Content-Type: application/octet-stream\r\n\r\nÿÿ',
      'Content-Type: message/rfc822\r\nContent-Disposition: attachment\r\n\r\nSubject: Inner\r\n\r\nÄrger',
    ];
    const body = `${parts.map((part) => `--b\r\n${part}\r\n`).join('')}--b--\r\n`;
    const raw = `From: ${ann.address}\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n${body}`;
    const content = Buffer.from(raw);
    const recipients = [old, modern].map(({ domain }) => ({ address: `x@${domain}` }));
    await stores.outbox.submit(ann.account, { sender: ann.address, recipients, content });

    const [[converted], [unchanged]] = [await released(old), await released(modern)];
    const read = await simpleParser(converted.raw);

    expect(isAscii(converted.raw)).toBe(true);
    expect([read.text, String(read.attachments[0].content)]).toEqual([text.replaceAll('\r', ''), 'ÿÿ']);
    expect(await simpleParser(read.attachments[1].content)).toMatchObject({ subject: 'Inner', text: 'Ärger' });
    expect(await signatures(converted.raw)).toEqual([expect.stringMatching(/^pass /)]);
    expect(unchanged.raw.toString().endsWith(body)).toBe(true);
  });

  test('a new key signs once it is activated', async () => {
    const ann = await server.addUser();
    const { stdout } = await server.cli(['dkim', 'rotate', 'example.test']);
    const activate = /postern (dkim activate .*)/.exec(stdout)[1].split(' ');
    await server.cli(activate);

    await submit(ann, ann.address);

    await expect.poll(() => ann.subjectsIn('inbox')).toHaveLength(1);
    expect(await signatures((await ann.messagesIn('inbox'))[0])).toEqual([`pass ${activate[3]}`]);
  });

  test('mail to oneself is in Inbox and Sent, and a copy that the client adds to Sent replaces ours', async () => {
    const ann = await server.addUser();
    const letter = (body) => mail({ from: ann.address, messageId: 'same@example.test', body });
    const append = async (raw) => {
      const email = {
        blobId: await (await ann.jmap()).upload(raw),
        mailboxIds: { [await ann.mailboxId('sent')]: true },
      };
      await ann.call('Email/import', { emails: { email } });
    };

    for (const body of ['One', 'Two']) await submit(ann, ann.address, letter(body));
    await expect.poll(() => ann.subjectsIn('inbox')).toHaveLength(2);
    for (const body of ['One', 'Two']) await append(letter(body));
    const early = mail({ from: ann.address });
    await append(early);
    await submit(ann, ann.address, early);

    expect((await ann.messagesIn('sent')).map(String).toSorted()).toEqual(
      [letter('One'), letter('Two'), early].toSorted(),
    );
  });

  test('past its limit an account can still write to colleagues', async () => {
    const ann = await server.addUser();
    await server.cli(['sender', 'limit', ann.address, '--daily', '2']);

    expect(await submit(ann, ['a@far.test', 'b@far.test'])).toMatch(/^250/);
    expect(await submit(ann, 'c@far.test')).toMatch(/^450 4\.7\.1 .* 2 outside recipients a day/);
    expect(await rest(ann, 'POST', '/v1/messages:send', { to: 'c@far.test' })).toMatchObject({ httpStatus: 429 });
    expect(await submit(ann, admin.address)).toMatch(/^250/);
    expect(await ann.subjectsIn('sent')).toHaveLength(2);
  });
});

describe('JMAP', () => {
  async function drafting(fields) {
    const ann = await server.addUser();
    const [drafts, sent] = [await ann.mailboxId('drafts'), await ann.mailboxId('sent')];
    const draft = {
      mailboxIds: { [drafts]: true },
      keywords: { $draft: true },
      from: [{ email: ann.address }],
      subject: 'Plan',
      ...fields,
    };
    const emailId = (await ann.call('Email/set', { create: { draft } })).created.draft.id;
    const identityId = (await ann.call('Identity/get')).list[0].id;
    const onSuccessUpdateEmail = { '#s1': { 'keywords/$draft': null, mailboxIds: { [sent]: true } } };
    const client = await ann.jmap();
    const send = (extra = {}) =>
      client.request([
        'EmailSubmission/set',
        { create: { s1: { identityId, emailId, ...extra } }, onSuccessUpdateEmail },
      ]);
    return { ann, emailId, send };
  }

  test('a draft is sent to those in its header, moves to Sent, and tells how each recipient fared', async () => {
    const remote = await far.domain();
    const [bob, gone] = [`bob@${remote.domain}`, `gone@${remote.domain}`];
    remote.mx.script = (command) => (command.includes(gone) ? '550-5.1.1 No\r\n550 5.1.1 such user' : undefined);
    const { ann, emailId, send } = await drafting({ to: [{ email: gone }], bcc: [{ email: bob }] });

    const [[, result], implied] = await send();
    const [message] = await released(remote);

    expect(implied).toMatchObject(['Email/set', { updated: { [emailId]: null } }, '0']);
    expect(await ann.emailsIn('sent')).toMatchObject([{ id: emailId, bcc: [{ email: bob }] }]);
    expect([message.to, /^Bcc:/im.test(message.raw.toString())]).toEqual([[bob], false]);
    await expect.poll(() => ann.subjectsIn('inbox')).toEqual(['Undelivered mail']);
    const { id } = result.created.s1;
    expect((await ann.call('EmailSubmission/get', { ids: [id] })).list).toMatchObject([
      {
        emailId,
        undoStatus: 'final',
        deliveryStatus: {
          [bob]: { delivered: 'yes' },
          [gone]: { delivered: 'no', smtpReply: '550 5.1.1 No such user' },
        },
      },
    ]);
    const receipt = [
      '--b\r\n\r\nRead.\r\n--b\r\nContent-Type: message/disposition-notification\r\n',
      `Original-Message-ID: ${/^Message-ID: (.*)\r/im.exec(message.raw.toString())[1]}`,
      'Disposition: manual-action/MDN-sent-manually; displayed\r\n\r\n--b--\r\n',
    ].join('\r\n');
    const type = 'multipart/report; report-type=disposition-notification; boundary=b';
    await server.smtp.send({
      to: ann.address,
      raw: `From: ${bob}\r\nSubject: Read\r\nContent-Type: ${type}\r\n\r\n${receipt}`,
    });
    await server.drained();
    const { list } = await ann.call('Email/get', { properties: ['subject', 'blobId'] });
    const blobsOf = (subject) => [list.find((email) => email.subject === subject).blobId];
    expect((await ann.call('EmailSubmission/get', { ids: [id] })).list).toMatchObject([
      { dsnBlobIds: blobsOf('Undelivered mail'), mdnBlobIds: blobsOf('Read') },
    ]);
    expect(await ann.call('EmailSubmission/changes', { sinceState: result.newState })).toMatchObject({ updated: [id] });
    expect(await ann.call('EmailSubmission/query', { filter: { emailIds: [emailId] } })).toMatchObject({ ids: [id] });
    expect(
      (await ann.call('EmailSubmission/set', { update: { [id]: { undoStatus: 'canceled' } } })).notUpdated[id].type,
    ).toBe('cannotUnsend');
  });

  test('a submission that is refused leaves the draft as it was', async () => {
    const { ann, send } = await drafting({ to: [{ email: admin.address }, { email: 'nobody@example.test' }] });
    const rcptTo = [{ email: admin.address }];
    const refusals = [
      [{}, { type: 'invalidRecipients', invalidRecipients: ['nobody@example.test'] }],
      [{ identityId: 'nope' }, { type: 'invalidProperties', properties: ['identityId'] }],
      [{ envelope: { mailFrom: { email: admin.address }, rcptTo } }, { type: 'forbiddenMailFrom' }],
      [{ envelope: { mailFrom: { email: ann.address }, rcptTo: [] } }, { type: 'noRecipients' }],
      [
        { envelope: { mailFrom: { email: ann.address, parameters: { HOLDFOR: '999999999' } }, rcptTo } },
        { type: 'invalidProperties' },
      ],
    ];
    for (const [given, s1] of refusals)
      expect(await send(given)).toMatchObject([['EmailSubmission/set', { notCreated: { s1 } }, '0']]);

    expect(await ann.emailsIn('drafts')).toMatchObject([{ keywords: { $draft: true } }]);
  });

  test('delayed mail goes when its time comes, unless it is cancelled', async () => {
    const bob = await server.addUser();
    const { ann, send } = await drafting({});
    const delayed = async (HOLDFOR, email) => {
      const [[, { created }]] = await send({
        envelope: { mailFrom: { email: ann.address, parameters: { HOLDFOR } }, rcptTo: [{ email }] },
      });
      return created.s1;
    };
    const later = await delayed('3600', ann.address);
    await delayed('1', bob.address);

    expect(await act('retry', { sender: ann.address, state: 'scheduled' })).toMatchObject({ messages: 0 });
    await expect.poll(() => bob.subjectsIn('inbox')).toEqual(['Plan']);
    await ann.call('EmailSubmission/set', { update: { [later.id]: { undoStatus: 'canceled' } } });

    expect(later.undoStatus).toBe('pending');
    expect((await ann.call('EmailSubmission/get', { ids: [later.id] })).list).toMatchObject([
      { undoStatus: 'canceled' },
    ]);
    expect(await ann.subjectsIn('inbox')).toEqual([]);
  });
});

describe('/v1', () => {
  test('a repeated Idempotency-Key sends once, and the people written to become contacts', async () => {
    const [ann, bob] = [await server.addUser(), await server.addUser()];
    const letter = { to: `Björn Ek <${bob.address}>`, bcc: ['once@far.test'], subject: 'Offer', bodyText: 'Hi' };
    const send = (body, key) => rest(ann, 'POST', '/v1/messages:send', body, { 'idempotency-key': key });

    const [first, ...repeats] = await Promise.all([1, 2, 3].map(() => send(letter, 'k1')));
    await send({ to: bob.address, inReplyTo: first.id, bodyText: 'Well?' }, 'k2');

    expect(repeats).toEqual([first, first]);
    expect(await send({ ...letter, subject: 'Other' }, 'k1')).toMatchObject({ httpStatus: 409 });
    expect(await send({ ...letter, from: bob.address }, 'k3')).toMatchObject({ httpStatus: 403 });
    expect(await ann.emailsIn('sent')).toMatchObject([{ id: first.id }, { threadId: first.threadId }]);
    await expect.poll(async () => (await bob.subjectsIn('inbox')).toSorted()).toEqual(['Offer', 'Re: Offer']);
    const contacts = async (user, q) => (await rest(user, 'GET', `/v1/contacts?q=${q}`)).contacts;
    expect(await contacts(ann, '')).toMatchObject([{ email: bob.address, sentCount: 2 }, { email: 'once@far.test' }]);
    expect(await contacts(ann, 'ek bjor')).toMatchObject([{ name: 'Björn Ek' }]);
    expect(await contacts(bob, '')).toEqual([]);
  });

  test('a saved web page, which browsers call multipart, is attached as a file', async () => {
    const ann = await server.addUser();
    const page = Buffer.from('MIME-Version: 1.0\r\n');
    const { blobId } = await rest(ann, 'POST', '/v1/uploads', page, { 'upload-length': String(page.length) });
    const attachments = [{ blobId, filename: 'page.mht', mimeType: 'multipart/related' }];
    await rest(ann, 'POST', '/v1/messages:send', { to: ann.address, attachments });

    expect(await ann.emailsIn('sent', { properties: ['attachments'] })).toMatchObject([
      { attachments: [{ name: 'page.mht', type: 'application/octet-stream', size: page.length }] },
    ]);
  });

  test('an upload that breaks off goes on from where it stands, and is sent whole', async () => {
    const ann = await server.addUser();
    const file = randomBytes(300_000);
    const { id } = await rest(ann, 'POST', '/v1/uploads', file.subarray(0, 1000), { 'upload-length': '300000' });
    const socket = connect(server.settings.httpPort, '127.0.0.1').resume();
    const head = `PATCH /v1/uploads/${id} HTTP/1.1\r\nHost: x\r\nAuthorization: ${ann.authorization}\r\nUpload-Offset: 1000\r\n`;
    socket.write(`${head}Content-Type: application/octet-stream\r\nContent-Length: 299000\r\n\r\n`);
    socket.end(file.subarray(1000, 250_000));
    const offsetNow = async () => (await rest(ann, 'GET', `/v1/uploads/${id}`)).offset;
    await expect.poll(offsetNow).toBeGreaterThan(1000);
    const offset = await offsetNow();
    const patch = (from) =>
      rest(ann, 'PATCH', `/v1/uploads/${id}`, file.subarray(from), { 'upload-offset': String(from) });

    expect(await patch(1000)).toMatchObject({ httpStatus: 409, offset });
    expect(await rest(admin, 'GET', `/v1/uploads/${id}`)).toMatchObject({ httpStatus: 404 });
    const { blobId } = await patch(offset);
    await rest(ann, 'POST', '/v1/messages:send', { to: ann.address, attachments: [{ blobId, filename: 'a.bin' }] });

    await expect.poll(() => ann.subjectsIn('inbox')).toHaveLength(1);
    const [{ attachments }] = await ann.emailsIn('inbox', { properties: ['attachments'] });
    expect((await (await ann.jmap()).download(attachments[0].blobId)).equals(file)).toBe(true);
  });
});

test('an alias forwards unchanged under an SRS sender, and a bounce to that sender finds its way back', async () => {
  const [target, origin] = [await far.domain(), await far.domain()];
  server.dns.set(origin.domain, 'TXT', ['v=spf1 ip4:127.0.0.1 -all']);
  await server.cli(['alias', 'add', 'away@example.test', `Me@${target.domain}`]);
  const from = `Pat@${origin.domain}`;
  const raw = mail({ from, to: 'away@example.test', headers: { 'Mime-Version': '1.0 (x)' } });

  await server.smtp.send({ from, to: 'away@example.test', raw });
  const [forward] = await released(target);

  expect(forward.to).toEqual([`Me@${target.domain}`]);
  expect(forward.from).toMatch(/^SRS0=.*=Pat@example\.test$/);
  expect(forward.raw.toString().endsWith(raw)).toBe(true);
  expect(await server.smtp.offer({ from: '', to: forward.from.replace('Pat', 'Sam'), raw })).toMatch(/^550/);
  expect(await server.smtp.offer({ to: forward.from, raw })).toMatch(/^550/);
  await server.smtp.send({ from: '', to: forward.from, raw: mail({ from: `MAILER-DAEMON@${target.domain}` }) });
  expect(await released(origin)).toMatchObject([{ from: '', to: [from] }]);
});

describe('the operator', () => {
  test('cannot bounce a forward whose sender may be forged, since nobody would be told', async () => {
    const { domain } = await far.domain();
    await stores.directory.aliases.add('gone@example.test', [`me@${domain}`]);
    await server.smtp.send({ to: 'gone@example.test', raw: mail() });
    await expect.poll(() => act('bounce', { destination: domain })).toMatchObject({ messages: 0, unbounceable: 1 });
    expect(await act('remove', { destination: domain })).toMatchObject({ messages: 1 });
  });

  test('sees why mail waits, and retries, bounces and removes it', async () => {
    const ann = await server.addUser();
    const { mx, domain, host } = await far.domain();
    mx.script = (command) => (command.startsWith('RCPT') ? '451 4.3.0 Come back later' : undefined);
    const ids = [];
    for (const name of ['a', 'b', 'c']) ids.push((await submit(ann, `${name}@${domain}`)).split(' ').at(-1));
    const queue = async (...args) => (await server.cli(['queue', ...args])).stdout;
    const stream = await fetch(`${server.url}/v1/admin/events`, { headers: { authorization: admin.authorization } });

    expect(await queue('release', '--sender', ann.address)).toBe('Released 3 messages for 3 recipients.\n');
    const deferred = `/v1/admin/queue?destination=${host}&state=deferred`;
    await expect.poll(async () => (await rest(admin, 'GET', deferred)).messages.length).toBe(3);
    expect(await queue('show', ids[0].toLowerCase())).toMatch(
      new RegExp(`State +deferred\n[^]*Host +${host}\n +TLS +none\n +Reply +451 4.3.0 Come back later\n +Next try +2`),
    );
    expect(await queue('top')).toMatch(new RegExp(`${domain} +0 +0 +3 +0 .*Come back later`));
    expect(await queue('remove', '--destination', domain, '--dry-run')).toContain('Would remove 3 messages');
    expect(await act('remove', { destination: domain, olderThan: '1h' })).toMatchObject({ messages: 0 });
    expect(await act('remove', {})).toMatchObject({ httpStatus: 400 });
    expect(await rest(ann, 'GET', deferred)).toMatchObject({ httpStatus: 403 });

    mx.script = () => undefined;
    await act('bounce', { ids: [ids[1]], reason: 'Wrong list' });
    await act('remove', { ids: [ids[2]] });
    await act('retry', { destination: domain });

    await expect.poll(async () => (await show(ids[0])).recipients).toMatchObject([{ state: 'sent', attempts: 2 }]);
    expect(mx.messages).toHaveLength(1);
    await expect.poll(async () => (await ann.messagesIn('inbox')).join()).toContain('Wrong list');
    const story = JSON.parse((await server.cli(['trace', ids[0], '--json'])).stdout);
    expect(story.map(({ kind }) => kind)).toEqual(['submitted', 'held', 'released', 'deferred', 'retried', 'sent']);
    let events = '';
    for await (const chunk of stream.body.pipeThrough(new TextDecoderStream()))
      if ((events += chunk).includes('"sent"')) break;
    expect(events).toContain(`"kind":"removed","queueId":"${ids[2]}"`);
  });

  test('is told by verify of submitted mail that has vanished', async () => {
    expect(await server.cli(['verify'])).toMatchObject({ code: 0 });
    const queueId = (await submit(admin, 'x@far.test')).split(' ').at(-1);
    await stores.database`delete from outbox_recipients where queue_id = ${queueId}`;

    expect(await server.cli(['verify'])).toMatchObject({ code: 1, stdout: expect.stringContaining(`${queueId} from`) });
  });
});
