import { randomBytes } from 'node:crypto';
import { mail, startServer } from '@postern/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { docxOf, japanesePdfOf, pdfOf } from './documents.ts';
import { searcherOf, withAttachment } from './searcher.ts';

const UTF8 = { 'Content-Type': 'text/plain; charset=utf-8' };
const FLOWED = 'text/plain; charset=utf-8; format=flowed; delsp=yes';

let server;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server?.[Symbol.asyncDispose]());

async function userWith(...messages) {
  const user = await server.addUser();
  await server.deliver(user, ...messages);
  return { user, ...searcherOf(server, user) };
}

describe('what people expect to find, over JMAP and /v1', () => {
  let ann;
  beforeAll(async () => {
    const written = (subject, body) => mail({ subject, body, headers: UTF8 });
    ann = await userWith(
      mail({ from: 'billing@north.test', subject: 'Bill', body: 'Invoice INV-2024-0017 is due.' }),
      mail({
        from: 'Zoë Roe <zoe@south.test>',
        subject: 'Copied',
        headers: { Cc: 'cy@west.test', 'List-Id': 'Plans <plans.west.test>' },
      }),
      written('Japanese', '明日の会議資料です'),
      written('Wrapped', '来週の予\n算について。東、京'),
      written('Korean', '내일 회의에서 만나요'),
      written('Korean other', '사회 의견'),
      written('Thai', 'พรุ่งนี้มีการประชุมที่สำนักงาน'),
      written('Hindi', 'कल की बैठक में किताब लाना'),
      written('Arabic', 'قرأتُ الْكِتَابَ أمس بالمكتبة'),
      written('Marks', 'Zephyr™ Live and Quill® Office'),
      mail({ subject: 'Flowed', body: '契 \r\n約 and unbro \r\nken', headers: { 'Content-Type': FLOWED } }),
      mail({ subject: 'Books', from: 'Shop <info@xn--bcher-kva.test>' }),
      written('German', 'Grüße aus der Straße'),
      mail({ subject: '=?utf-8?Q?Cr=C3=A8me?=' }),
      mail({
        subject: 'Page',
        headers: { 'Content-Type': 'text/html' },
        body: '<style>p{color:teal}</style><p class="banner">Fish &amp; ch<b>ips</b></p>',
      }),
      withAttachment('Notes', 'text/plain', 'Q3_minutes.txt', `${'filler '.repeat(30_000)}walrus`),
      withAttachment('Forward', 'message/rfc822', 'old.eml', mail({ subject: 'Narwhal', body: 'pelican' })),
    );
  });

  test.each([
    ['from', 'north', ['Bill']],
    ['from', '@north.test', ['Bill']],
    ['from', 'bill', ['Bill']],
    ['from', 'BILLING@north.test', ['Bill']],
    ['from', 'billing@south.test', []],
    ['from', 'zoe', ['Copied']],
    ['to', 'north', []],
    ['cc', 'cy@west.test', ['Copied']],
    ['body', 'INV-2024-0017', ['Bill']],
    ['body', '0017', ['Bill']],
    ['body', 'invoi', ['Bill']],
    ['body', '"invoi"', []],
    ['body', '"is due"', ['Bill']],
    ['body', '"due is"', []],
    ['body', '会議', ['Japanese']],
    ['body', '"会議資料"', ['Japanese']],
    ['body', '"資料会議"', []],
    ['body', '予算', ['Wrapped']],
    ['body', '東京', []],
    ['body', '회의', ['Korean']],
    ['body', 'ประชุม', ['Thai']],
    ['body', 'किताब', ['Hindi']],
    ['body', 'कताब', []],
    ['body', 'كتاب', ['Arabic']],
    ['body', 'الكتاب', ['Arabic']],
    ['body', 'المكتبة', ['Arabic']],
    ['body', '"zephyr live and quill office"', ['Marks']],
    ['body', 'Zephyr™', ['Marks']],
    ['body', '契約', ['Flowed']],
    ['body', 'unbroken', ['Flowed']],
    ['from', 'info@bücher.test', ['Books']],
    ['from', 'info@xn--bcher-kva.test', ['Books']],
    ['body', 'STRASSE', ['German']],
    ['subject', 'Crème', ['Crème']],
    ['subject', 'creme', ['Crème']],
    ['subject', 'CRÈME'.normalize('NFD'), ['Crème']],
    ['body', 'creme', []],
    ['body', '"fish & chips"', ['Page']],
    ['text', 'banner', []],
    ['text', 'teal', []],
    ['text', 'minutes', ['Notes']],
    ['text', 'walrus', ['Notes']],
    ['text', 'narwhal', ['Forward']],
    ['text', 'pelican', ['Forward']],
    ['text', '*', []],
  ])('%s %s', async (field, text, subjects) => {
    expect(await ann.byFilter({ [field]: text })).toEqual(subjects);
    expect(await ann.byQuery(field === 'text' ? text : `${field}:${text}`)).toEqual(subjects);
  });

  test.each([
    ['list:plans.west.test', ['Copied']],
    ['filename:txt', ['Notes']],
    ['has:attachment -walrus', ['Forward']],
    ['from:(north OR south) -invoice', ['Copied']],
    ['subject:korean (만나요 OR nothing) newer_than:1d smaller:1M in:inbox is:unread', ['Korean']],
    ['subject:korean older_than:1d', []],
    ['walrus OR larger:1M OR subject:thai', ['Notes', 'Thai']],
  ])('the query %s', async (query, subjects) => {
    expect(await ann.byQuery(query)).toEqual(subjects);
    expect(await ann.byFilter({ query })).toEqual(subjects);
  });

  test('a header is found by its name, or by text in it', async () => {
    expect(await ann.byFilter({ header: ['list-id'] })).toEqual(['Copied']);
    expect(await ann.byFilter({ header: ['Content-Type', 'text/HTML'] })).toEqual(['Page']);
    expect(await ann.byFilter({ header: ['Message-ID', 'text'] })).toEqual([]);
    expect(await ann.byFilter({ header: ['Subject', 'creme'] })).toEqual(['Crème']);
  });

  test('a query that cannot be understood is refused with its place', async () => {
    await expect(ann.byQuery('bill (due')).rejects.toThrow(/^400: At character 6 .*never closed/);
    await expect(ann.byFilter({ query: 'label:nowhere' })).rejects.toThrow(/^invalidArguments: At character 7/);
  });

  test("FTS5's and SQL's syntax is only text", async () => {
    for (const text of [
      'NEAR(invoice due)',
      'body:invoice',
      'invoice" OR "x',
      "'; drop table roster; --",
      '\0\ud800',
    ]) {
      expect(await ann.byFilter({ text })).toEqual([]);
    }
    expect(await ann.byFilter({ text: '^invoice*' })).toEqual(['Bill']);
  });

  test("one user does not find another's mail", async () => {
    const bob = await userWith(mail({ subject: 'Own', body: 'invoice' }));
    expect(await bob.byQuery('invoice')).toEqual(['Own']);
  });
});

test('a huge Message-ID and 300,000 distinct words are delivered and found', async () => {
  const messageId = `${randomBytes(6000).toString('hex')}@far.test`;
  const body = Array.from({ length: 300_000 }, (_, index) => `w${index}x${index % 10 ? ' ' : '\n'}`).join('');
  const ann = await userWith(mail({ subject: 'Long id', messageId }), mail({ subject: 'Long body', body }));

  await expect.poll(() => ann.byFilter({ body: 'w0x w299999x' })).toEqual(['Long body']);
  expect(await ann.byQuery('w150000x')).toEqual(['Long body']);
  expect(await ann.byFilter({ header: ['Message-ID', messageId] })).toEqual(['Long id']);
});

test('text in PDF and DOCX files is found, and a broken one or a zip bomb does no harm', async () => {
  const ann = await userWith(
    withAttachment('Broken', 'application/pdf', 'broken.pdf', '%PDF-1.4 nonsense'),
    withAttachment('Bomb', 'application/octet-stream', 'bomb.docx', docxOf('a'.repeat(200e6))),
    withAttachment('Report', 'application/pdf', 'report.pdf', pdfOf('quarterly flamingo')),
    withAttachment('Letter', 'application/octet-stream', 'letter.DOCX', docxOf('dear armadillo')),
  );
  expect(await ann.whenRead('"quarterly flamingo" OR armadillo')).toEqual(['Letter', 'Report']);
  expect(await ann.byQuery('enclosure')).toEqual(['Letter', 'Report', 'Bomb', 'Broken']);
  expect(await ann.byQuery('enclosure flamingo')).toEqual(['Report']);
});

test('text is found in a Japanese PDF, and in a page or a message that was attached with no type', async () => {
  const ann = await userWith(
    withAttachment('Bill', 'application/pdf', 'bill.pdf', japanesePdfOf('請求書')),
    withAttachment('Page', 'application/octet-stream', 'page.htm', '<p>ibis</p>'),
    withAttachment('Saved', 'application/octet-stream', 'old.EML', withAttachment('Old', 'text/plain', 'a', 'egret')),
  );
  await expect.poll(() => ann.whenRead('請求書 OR ibis OR egret')).toEqual(['Saved', 'Page', 'Bill']);
});

test('however many documents wait to be read, the first answer has them all', async () => {
  const subjects = Array.from({ length: 30 }, (_, index) => `Report ${index}`);
  const reports = subjects.map((subject) => withAttachment(subject, 'application/pdf', 'a.pdf', pdfOf('ocelot')));
  const ann = await userWith(...reports);
  expect(await ann.whenRead('ocelot')).toEqual(subjects.toReversed());
});

test('a recipient cannot find a message by another, blind one', async () => {
  const [ann, hidden] = [await server.addUser(), await server.addUser('hiddenfriend@example.test')];
  await server.smtp.send({ to: [ann.address, hidden.address], raw: mail({ to: ann.address, subject: 'Both' }) });
  await server.drained();
  const { byQuery } = searcherOf(server, ann);
  const { search } = await server.stores();

  expect(await byQuery('both')).toEqual(['Both']);
  expect(await byQuery('hiddenfriend OR bcc:hiddenfriend OR to:hiddenfriend')).toEqual([]);
  expect(await search.findContaining(ann.account, { field: 'text', text: 'hiddenfriend' })).toEqual([]);
  expect(await search.findContaining(hidden.account, { field: 'text', text: 'hiddenfriend' })).toHaveLength(1);
});

test('results follow labels, keywords, merges and destruction', async () => {
  const ann = await userWith(
    mail({ subject: 'Plan', messageId: 'a@far.test', body: 'otter' }),
    mail({ subject: 'Re: Plan', messageId: 'c@far.test', references: ['b@far.test'], body: 'otter' }),
    mail({ subject: 'Other', body: 'otter' }),
  );
  expect(await ann.byFilter({ text: 'otter' }, { collapseThreads: true })).toEqual(['Other', 'Re: Plan', 'Plan']);
  await server.deliver(ann.user, mail({ subject: 'Re: Plan', messageId: 'b@far.test', references: ['a@far.test'] }));
  expect(await ann.byFilter({ text: 'otter' })).toEqual(['Other', 'Re: Plan', 'Plan']);
  expect(await ann.byFilter({ text: 'otter' }, { collapseThreads: true })).toEqual(['Other', 'Re: Plan']);

  const [other, trash] = [await ann.idOf('Other'), await ann.user.mailboxId('trash')];
  await ann.user.call('Email/set', {
    update: { [other]: { mailboxIds: { [trash]: true }, 'keywords/$flagged': true } },
  });
  expect(await ann.byQuery('otter')).toEqual(['Plan']);
  expect(await ann.byQuery('otter in:anywhere is:starred')).toEqual(['Other']);

  await ann.user.call('Email/set', { destroy: [other] });
  expect(await ann.byFilter({ text: 'otter' })).toEqual(['Re: Plan', 'Plan']);
  expect(await ann.byQuery('-plan in:anywhere')).toEqual([]);
});

test('pages of /v1/search neither repeat nor skip when mail comes and goes', async () => {
  const ann = await userWith(...['1', '2', '3', '4'].map((subject) => mail({ subject, body: 'heron' })));
  const first = (await ann.get({ q: 'heron', limit: 2 })).json;
  await ann.user.call('Email/set', { destroy: first.threads.map(({ match }) => match.messageId) });
  await server.deliver(ann.user, mail({ subject: '5', body: 'heron' }));
  const second = (await ann.get({ q: 'heron', limit: 2, pageToken: first.nextPageToken })).json;

  expect([...first.threads, ...second.threads].map(({ subject }) => subject)).toEqual(['4', '3', '2', '1']);
  expect(second.nextPageToken).toBeNull();
  expect(second.threads[0].match).toMatchObject({ subject: null, snippet: '<mark>heron</mark>' });
});

test('snippets mark the matches, and keep the text as text', async () => {
  const body = `${'Lorem ipsum. '.repeat(40)}A <script> & the crème brûlée. ${'會議 '.repeat(200)}`;
  const ann = await userWith(mail({ subject: 'Cremes <b>', body, headers: UTF8 }));
  const emailId = await ann.idOf('Cremes');
  const { list, notFound } = await ann.user.call('SearchSnippet/get', {
    filter: { text: 'creme' },
    emailIds: [emailId, 'M0'],
  });

  expect(notFound).toEqual(['M0']);
  expect(list).toMatchObject([{ emailId, subject: '<mark>Cremes</mark> &lt;b&gt;' }]);
  expect(list[0].preview).toContain('A &lt;script&gt; &amp; the <mark>crème</mark> brûlée.');
  expect(Buffer.byteLength(list[0].preview)).toBeLessThanOrEqual(255);
});

test('none of the above was answered by rebuilding an index that an update had damaged', () => {
  expect(server.output).not.toContain('rebuilding');
});
