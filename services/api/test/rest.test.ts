import { mail } from '@postern/testkit';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Tickets } from '../src/http/tickets.ts';
import { multipart, serverForFile, store } from './fixtures.ts';
import { restOf } from './rest-client.ts';

const server = await serverForFile();

async function newUser(...messages) {
  const user = await server.addUser();
  await server.deliver(user, ...messages);
  const rest = restOf(server, user);
  const ids = (await user.emailsIn('inbox')).map(({ id }) => id);
  const modify = (change) => rest.send('POST', '/messages:batchModify', { ids, ...change });
  return { user, ids, modify, ...rest };
}

const INVOICE = `From: shop@far.test\r\nSubject: Invoice\r\n${multipart(
  'mixed',
  multipart(
    'related',
    'Content-Type: text/html\r\n\r\n<p onclick="x()">Due</p><img src="cid:logo"><img src="https://far.test/t">',
    'Content-Type: image/png\r\nContent-ID: <logo>\r\n\r\nPNG',
  ),
  'Content-Type: text/html\r\nContent-Disposition: attachment; filename="men\u00fc #1.html"\r\n\r\n<script>1</script>',
)}`;

test.each(['INBOX', 'unread', ''])('threads labelled "%s" page without repeats while mail arrives', async (label) => {
  const { user, read } = await newUser(
    mail({ subject: 'Plan', messageId: 'plan@far.test' }),
    mail({ subject: 'Lunch' }),
    mail({ subject: 'Re: Plan', references: ['plan@far.test'], from: 'Bo <bo@far.test>', body: 'Agreed.' }),
  );

  const first = await read(`/threads?label=${label}&limit=1&pageToken=`);
  await server.deliver(user, mail({ subject: 'Late' }));
  const second = await read(`/threads?label=${label}&limit=1&pageToken=${first.nextPageToken}`);

  expect(first.threads).toEqual([
    {
      threadId: expect.any(String),
      subject: 'Plan',
      snippet: 'Agreed.',
      from: { name: 'Bo', email: 'bo@far.test' },
      messageCount: 2,
      labels: ['INBOX', 'UNREAD'],
      lastActivity: expect.stringMatching(/^\d{4}-.*Z$/),
    },
  ]);
  expect(second).toMatchObject({ threads: [{ subject: 'Lunch' }], nextPageToken: null });
});

test('paging through any label gives each thread once, in the order of its newest message there', async () => {
  const { user, read } = await newUser();
  const anyEmail = fc.record({
    thread: fc.nat(29),
    roles: fc.subarray(['inbox', 'archive', 'sent', 'trash'], { minLength: 1, maxLength: 2 }),
    keywords: fc.subarray(['$seen', '$flagged']),
    second: fc.nat(60),
  });
  const samples = await fc.sample(anyEmail, { seed: 7, numRuns: 150 });
  const emails = samples.map(({ thread, second, ...placement }) => ({
    ...placement,
    raw: mail({ subject: `Topic ${thread}`, references: [`${thread}@far.test`] }),
    receivedAt: second * 1000,
  }));
  await store(server, user, emails);
  const tests = {
    '': ({ roles }) => !roles.includes('trash'),
    SENT: ({ roles }) => roles.includes('sent'),
    STARRED: ({ roles, keywords }) => !roles.includes('trash') && keywords.includes('$flagged'),
  };

  for (const [label, matches] of Object.entries(tests)) {
    const subjects = [];
    for (let pageToken = ''; pageToken !== null;) {
      const page = await read(`/threads?label=${label}&limit=2&pageToken=${pageToken}`);
      subjects.push(...page.threads.map(({ subject }) => subject));
      pageToken = page.nextPageToken;
    }
    const newestFirst = emails
      .filter(matches)
      .toSorted((a, b) => a.receivedAt - b.receivedAt)
      .reverse();
    expect(subjects, label).toEqual([...new Set(newestFirst.map(({ raw }) => /Topic \d+/.exec(raw)[0]))]);
  }
});

test('the OpenAPI document needs no login, and has the parameters that a route checks', async () => {
  const { paths } = await (await fetch(`${server.url}/v1/openapi.json`)).json();
  const names = paths['/v1/threads'].get.parameters.map(({ name }) => name);
  expect(names).toEqual(['label', 'limit', 'pageToken', 'accountId']);
});

test('a thread has safe HTML, and attachments that download without a login but never as a page', async () => {
  const { read } = await newUser(INVOICE);
  const [{ threadId }] = (await read('/threads')).threads;
  const [message] = (await read(`/threads/${threadId}`)).messages;
  const [logo, page] = message.attachments;

  expect(message).toMatchObject({ subject: 'Invoice', bodyText: 'Due', hasRemoteImages: true });
  expect(message.bodyHtml).toBe(`<p>Due</p><img src="${logo.url.replaceAll('&', '&amp;')}" /><img />`);
  expect((await read(`/messages/${message.id}?remoteImages=true`)).bodyHtml).toContain('https://far.test/t');
  expect(page).toMatchObject({ filename: 'menü #1.html', mimeType: 'text/html', size: 18 });

  const download = await fetch(page.url);
  expect(await download.text()).toBe('<script>1</script>');
  expect(download.headers.get('content-disposition')).toMatch(/^attachment/);
  expect(download.headers.get('content-security-policy')).toContain('sandbox');
});

test('a signed URL opens one attachment, until it expires or the password changes', async () => {
  const { user, ids, read } = await newUser(INVOICE);
  const [logo, page] = (await read(`/messages/${ids[0]}`)).attachments;
  const { masterKey, directory } = await server.stores();
  const login = await directory.logins.withPassword(user.address, user.password, 'test');
  const statusAt = async (expiresAt) => {
    const signature = new Tickets(masterKey).issue(`attachment ${page.blobId}`, login, expiresAt);
    return (await fetch(page.url.replace(/signature=.*/, `signature=${signature}`))).status;
  };

  expect((await fetch(page.url.replace(page.blobId, logo.blobId))).status).toBe(403);
  expect([await statusAt(Date.now() + 600_000), await statusAt(Date.now() - 1)]).toEqual([200, 403]);
  await directory.accounts.update(user.account, { password: 'another password' });
  await expect.poll(async () => (await fetch(page.url)).status).toBe(403);
});

test('labels are changed by id or name, are counted, and show in JMAP and in the history', async () => {
  const { user, ids, read, send, modify } = await newUser(mail({ subject: 'One' }), mail({ subject: 'Two' }));
  const { json: work } = await send('POST', '/labels', { name: 'Büro/2020' });
  const { historyId: since } = await read('/labels');

  const change = { ids: [ids[0], 'nothing'], addLabels: ['starred', 'büro/2020'], removeLabels: ['UNREAD', 'INBOX'] };
  const { json: changed } = await modify(change);

  expect(changed.notFound).toEqual(['nothing']);
  expect(await read(`/history?since=${since}`)).toMatchObject({
    changes: [{ type: 'labelsChanged', messageId: ids[0], added: [work.id, 'STARRED'], removed: ['INBOX', 'UNREAD'] }],
    historyId: changed.historyId,
    hasMore: false,
  });
  const counts = Object.fromEntries(
    (await read('/labels')).labels.map(({ id, total, unread }) => [id, [total, unread]]),
  );
  expect(counts).toMatchObject({ INBOX: [1, 1], UNREAD: [1, 1], STARRED: [1, 0], TRASH: [0, 0], [work.id]: [1, 0] });
  expect(await user.emailsIn('2020')).toMatchObject([{ subject: 'One', keywords: { $seen: true, $flagged: true } }]);
});

test('the counts of UNREAD follow reading, moving, deleting, merging and a change of roles', async () => {
  const { user, read, send } = await newUser();
  const { list: mailboxes } = await user.call('Mailbox/get');
  const trash = mailboxes.find(({ role }) => role === 'trash').id;
  const arrive = (...roots) =>
    store(server, user, [{ raw: mail({ references: roots.map((n) => `${n % 9}@far.test`) }) }]);
  const modify = (change) => (id) => send('POST', '/messages:batchModify', { ids: [id], ...change });
  const steps = [
    (_, a) => arrive(a),
    (_, a) => arrive(a + 1),
    (_, a) => arrive(a, a >> 3),
    modify({ removeLabels: ['UNREAD'] }),
    modify({ addLabels: ['UNREAD'] }),
    modify({ addLabels: [trash] }),
    (id) => send('DELETE', `/messages/${id}`),
    (_, a) => user.call('Mailbox/set', { update: { [trash]: { role: a % 2 ? 'trash' : null } } }),
  ];

  let emails = [];
  for (const [step, a] of await fc.sample(fc.tuple(fc.nat(7), fc.nat(99)), { seed: 3, numRuns: 60, unbiased: true })) {
    await steps[step](emails[a % emails.length]?.id ?? 'none', a);
    emails = (await user.call('Email/get', { properties: ['threadId', 'mailboxIds', 'keywords'] })).list;
    const { labels } = await read('/labels');
    const hasTrash = labels.some(({ id }) => id === 'TRASH');
    const unread = emails.filter(({ keywords, mailboxIds }) => !keywords.$seen && !(hasTrash && mailboxIds[trash]));
    expect(labels.find(({ id }) => id === 'UNREAD')).toMatchObject({
      total: unread.length,
      totalThreads: new Set(unread.map(({ threadId }) => threadId)).size,
    });
  }
  expect(emails.length).toBeGreaterThan(5);
});

test('a mailbox that has lost its role gets it back when mail is filed there', async () => {
  const { user, modify, send } = await newUser(mail({ subject: 'Old' }));
  const ids = await Promise.all(['archive', 'drafts'].map((role) => user.mailboxId(role)));
  await user.call('Mailbox/set', { update: Object.fromEntries(ids.map((id) => [id, { role: null }])) });

  await modify({ removeLabels: ['INBOX'] });
  await send('POST', '/drafts', { subject: 'New' });
  expect([await user.subjectsIn('archive'), await user.subjectsIn('drafts')]).toEqual([['Old'], ['New']]);
  expect([await user.mailboxId('archive'), await user.mailboxId('drafts')]).toEqual(ids);
});

test('no change of labels loses a message', async () => {
  const { ids, read, send, modify } = await newUser(mail());
  const labelsAfter = async (step) => (await step, (await read(`/messages/${ids[0]}`)).labels);
  const { json: work } = await send('POST', '/labels', { name: 'Work' });

  expect(await labelsAfter(modify({ removeLabels: ['INBOX', 'UNREAD'] }))).toEqual(['ARCHIVE']);
  await modify({ addLabels: ['Work'] });
  expect(await labelsAfter(modify({ addLabels: ['TRASH'] }))).toEqual(['TRASH']);
  expect((await read('/threads')).threads).toEqual([]);
  expect(await labelsAfter(modify({ addLabels: ['Work'], removeLabels: ['TRASH'] }))).toEqual([work.id]);
  expect(await labelsAfter(send('DELETE', `/labels/${work.id}`))).toEqual(['ARCHIVE']);
  expect((await modify({ addLabels: ['INBOX', 'Work'] })).status).toBe(400);
  expect((await send('DELETE', '/labels/ARCHIVE')).status).toBe(403);
  expect((await send('POST', '/labels', { name: 'unread' })).status).toBe(409);
  for (const name of ['Starred/2024', 'Starred/2025'])
    expect((await send('POST', '/labels', { name })).status).toBe(201);
});

test('replaying the history one change at a time follows a merge of threads and a deletion', async () => {
  const { user, read, send } = await newUser();
  const { historyId: start } = await read('/threads');
  // One at a time, since the history of messages that are delivered together may be in any order.
  await server.deliver(user, mail({ subject: 'Plan', messageId: 'a@far.test' }));
  await server.deliver(user, mail({ subject: 'Re: Plan', messageId: 'c@far.test', references: ['b@far.test'] }));
  await server.deliver(user, mail({ subject: 'Re: Plan', messageId: 'b@far.test', references: ['a@far.test'] }));
  const [{ threadId }] = (await read('/threads')).threads;
  const [first, ...kept] = (await read(`/threads/${threadId}`)).messages.map(({ id }) => id);
  await send('DELETE', `/messages/${first}`);

  const changes = [];
  for (let page = { historyId: start, hasMore: true }; page.hasMore; changes.push(...page.changes)) {
    page = await read(`/history?since=${page.historyId}&limit=1`);
    expect(page.changes).toHaveLength(1);
  }
  const idsOf = (wanted) => changes.filter(({ type }) => type === wanted).map(({ messageId }) => messageId);
  expect(idsOf('messageAdded').filter((id) => !idsOf('messageDeleted').includes(id))).toEqual(kept);
  expect(changes.filter(({ type }) => type === 'threadsMerged')).toEqual([
    { type: 'threadsMerged', threadId, mergedThreadId: changes[1].threadId },
  ]);

  const { database } = await server.stores();
  await database`update mail_accounts set history_floor = history_id where account_id = ${user.account.id}`;
  expect((await send('GET', `/history?since=${start}`)).status).toBe(404);
});

test('a draft comes back as it was saved, and can be saved again as it was read', async () => {
  const { user, ids, read, send } = await newUser(mail({ subject: 'Plan', messageId: 'plan@far.test' }));
  const blobId = await (await user.jmap()).upload('%PDF', 'application/pdf');
  const text = { bodyText: 'Grüße \n.\nFrom here  ', bodyHtml: '<p data-x="1">Grüße</p>\n' };
  const attachments = [{ blobId, filename: 'Plan ü.pdf', mimeType: 'application/pdf' }];
  const given = { to: '"Roe, Bo" <bo@far.test>, half', bcc: [{ email: 'cy@far.test' }], inReplyTo: ids[0] };
  const { json: first } = await send('POST', '/drafts', { ...given, ...text, attachments });

  const { json: second } = await send('PUT', `/drafts/${first.id}`, await read(`/drafts/${first.id}`));

  expect(second).toMatchObject({
    ...text,
    id: first.id,
    version: 2,
    subject: 'Re: Plan',
    to: [{ name: 'Roe, Bo', email: 'bo@far.test' }, { email: 'half' }],
    bcc: [{ email: 'cy@far.test' }],
    inReplyTo: '<plan@far.test>',
    attachments: [{ filename: 'Plan ü.pdf', size: 4 }],
  });
  expect((await read('/threads?label=INBOX')).threads).toMatchObject([{ messageCount: 2 }]);
  expect((await read('/drafts')).drafts).toMatchObject([{ id: first.id, version: 2, messageId: second.messageId }]);
  expect(await user.subjectsIn('drafts')).toEqual(['Re: Plan']);
});

test('of saves over one version, one wins and the others are shown its text', async () => {
  const { user, send } = await newUser();
  const {
    json: { id },
  } = await send('POST', '/drafts', { bodyText: 'Start' });

  const tabs = ['A', 'B', 'C', 'D'].map((bodyText) => send('PUT', `/drafts/${id}`, { version: 1, bodyText }));
  const [winner, ...losers] = (await Promise.all(tabs)).toSorted((a, b) => a.status - b.status);

  expect(winner.status).toBe(200);
  const conflict = { status: 409, json: { draft: { version: 2, bodyText: winner.json.bodyText } } };
  expect(losers).toMatchObject([conflict, conflict, conflict]);
  expect(await send('DELETE', `/drafts/${id}?version=1`)).toMatchObject(conflict);
  expect(await user.emailsIn('drafts')).toHaveLength(1);
  expect((await send('DELETE', `/drafts/${id}?version=2`)).status).toBe(204);
  expect((await send('PUT', `/drafts/${id}`, { version: 2 })).status).toBe(404);
});

test('a shared account is reached by its address, and a read-only one cannot be changed', async () => {
  const [team, ann] = [await newUser(mail({ subject: 'Help' })), await newUser()];
  const query = `?accountId=${team.user.address}`;
  expect((await ann.send('GET', `/threads${query}`)).status).toBe(404);

  await (await server.stores()).directory.shares.grant(team.user.account, ann.user.account, { isReadOnly: true });
  await expect.poll(() => ann.read(`/threads${query}`)).toMatchObject({ threads: [{ subject: 'Help' }] });
  expect((await ann.send('DELETE', `/messages/${team.ids[0]}${query}`)).status).toBe(403);
});
