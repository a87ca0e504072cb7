import { mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { openArchive, readMessages, writeMaildir, writeMbox } from '../src/index.ts';

const scratch = mkdtempSync(join(tmpdir(), 'postern-archive-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function tree(files) {
  const root = mkdtempSync(join(scratch, 'tree-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

async function read(source) {
  return (await Array.fromAsync(readMessages(source))).map(({ raw, receivedAt, keywords, folders }) => ({
    text: raw.toString(),
    at: new Date(receivedAt).toISOString(),
    keywords,
    folders: folders.map(({ path }) => path.join('|')),
  }));
}

const readMbox = (text) => read(join(tree({ 'all.mbox': text }), 'all.mbox'));

test.each([
  ['77@xxx Tue Mar 05 09:00:00 +0000 2019', '2019-03-05T09:00:00.000Z'],
  ['- Tue Mar  5 09:00:00 2019', '2019-03-05T09:00:00.000Z'],
  ['a@far.test  Tue Mar  5 09:00 2019 +0100', '2019-03-05T08:00:00.000Z'],
  ['"a b"@far.test Tue Mar 5 09:00:00 EST 2019', '2019-03-05T14:00:00.000Z'],
  ['a@far.test Tue, 05 Mar 2019 09:00:00 -0100', '2019-03-05T10:00:00.000Z'],
  ['a@far.test', '2018-01-01T00:00:00.000Z'],
  ['MAILER-DAEMON 3/5/19', '2018-01-01T00:00:00.000Z'],
  ['0f3c9a1 Mon Sep 17 00:00:00 2001', '2018-01-01T00:00:00.000Z'],
  ['', '2018-01-01T00:00:00.000Z'],
])('the From line "%s" starts a message and dates it', async (words, at) => {
  const entry = `From ${words}\nDate: 1 Jan 2018 00:00:00 +0000\n\nHi\n\n`;
  expect((await readMbox(entry + entry)).map((message) => message.at)).toEqual([at, at]);
});

test.each(['\n', '\r\n'])('body lines that begin with From stay in their message (%j)', async (end) => {
  const body = ['From now on', 'Note: no', '', '>From here', '>>From there', '', 'From 9:00 in 2019 on', 'we rest'];
  const lines = ['\ufeff', 'From - Tue Mar 05 09:00:00 2019', 'Subject: a', '', ...body, '', ''];
  const expected = 'Subject: a\n\nFrom now on\nNote: no\n\nFrom here\n>From there\n\nFrom 9:00 in 2019 on\nwe rest\n';
  expect(await readMbox(lines.join(end))).toMatchObject([{ text: expected.replaceAll('\n', '\r\n') }]);
});

test.each(['\n', '\r\n'])(
  'a true Content-Length keeps a patch in its message, and a stale one is ignored (%j)',
  async (end) => {
    const patch = ['See:', '', 'From 0f3c9a1 Mon Sep 17 00:00:00 2001', 'From: a@far.test', '', 'diff', ''].join(end);
    const entry = (length, body) =>
      ['From - Tue Mar 05 09:00:00 2019', `Content-Length: ${length}`, '', body, ''].join(end);
    const whole = entry(patch.length, patch);
    const messages = await readMbox(whole + entry(40, `Short${end}`) + whole);
    expect(messages.map(({ text }) => text.includes('diff'))).toEqual([true, false, true]);
  },
);

test('a From line is found wherever a chunk ends', async () => {
  const entry = (bytes) => `From - Tue Mar 05 09:00:00 2019\nSubject: a\n\n`.padEnd(bytes - 2, 'x') + '\n\n';
  for (const shift of [-40, -3, 0, 1, 2]) expect(await readMbox(entry(2 ** 22 + shift) + entry(99))).toHaveLength(2);
});

test.each([
  ['X-Gmail-Labels: Inbox,Unread,Work/2020', [], ['Inbox', 'Work|2020']],
  ['X-Gmail-Labels: Opened,Starred,Category Promotions', ['$seen', '$flagged', '$promotions'], ['Archive']],
  ['X-Gmail-Labels: Archived,IMAP_$Forwarded', ['$seen', '$forwarded'], ['Archived']],
  ['X-Gmail-Labels: "Roe, Ann",\n Sent', ['$seen'], ['Roe, Ann', 'Sent']],
  ['X-Gmail-Labels: =?UTF-8?Q?Ungelesen,B=C3=BCro?=', [], ['Büro']],
  ['Status: RO\nX-Status: AF\nX-Keywords: work', ['$seen', '$answered', '$flagged', 'work'], ['Inbox']],
  ['X-Mozilla-Status: 1001\nX-Mozilla-Keys: $label1   ', ['$seen', '$forwarded', '$label1'], ['Inbox']],
])('state is read from %j, which is then taken out', async (fields, keywords, folders) => {
  const messages = await readMbox(`From - Tue Mar 05 09:00:00 2019\n${fields}\nSubject: a\n\nHi\n`);
  expect(messages).toMatchObject([{ text: 'Subject: a\r\n\r\nHi\r\n', keywords, folders }]);
});

test("a Maildir's folders, flags and times are read", async () => {
  const root = tree({
    'new/1500000002.a.host': 'Subject: new\n\n',
    'tmp/1500000003.a.host': 'Subject: half',
    'dovecot-uidlist': '3 V1 N2',
    '.B&APw-ro.2020/cur/1600000000.a.host,S=9:2,FSb': 'Subject: old\n\n',
    '.B&APw-ro.2020/dovecot-keywords': '0 one\n1 two\n',
  });
  utimesSync(join(root, '.B&APw-ro.2020/cur/1600000000.a.host,S=9:2,FSb'), 1e9, 1e9);
  expect(await read(root)).toEqual([
    {
      text: 'Subject: old\r\n\r\n',
      at: '2001-09-09T01:46:40.000Z',
      keywords: ['$flagged', '$seen', 'two'],
      folders: ['Büro|2020'],
    },
    { text: 'Subject: new\r\n\r\n', at: '2017-07-14T02:40:02.000Z', keywords: [], folders: ['Inbox'] },
  ]);
});

test('a Maildir folder is read even if its name is like that of a file without mail', async () => {
  const folders = ['._Old', '.subscriptions', '.Work.dat'].map((name) => [`${name}/cur/1:2,S`, 'Subject: a\n\n']);
  const root = tree({ ...Object.fromEntries(folders), '._cur': 'macOS', 'cur/2:2,': gzipSync('Subject: a\n\n') });
  expect((await read(root)).flatMap((message) => message.folders).sort()).toEqual([
    'Work|dat',
    '_Old',
    'subscriptions',
  ]);
  expect([...openArchive(root).read()].flatMap(({ reason }) => reason ?? [])).toEqual([
    'It is compressed. Unpack it, or import over IMAP.',
  ]);
});

test('a link out of the source is not followed', () => {
  const other = tree({ 'cur/1:2,': 'Subject: private\n\n' });
  const root = tree({ 'cur/2:2,': 'Subject: own\n\n' });
  symlinkSync(join(other, 'cur/1:2,'), join(root, 'cur/3:2,'));
  symlinkSync(join(other, 'cur'), join(root, 'new'));
  symlinkSync(other, join(root, '.Other'));
  const found = [...openArchive(root).read()].map(({ reason, raw }) => reason ?? String(raw));
  expect(found).toEqual([...Array(3).fill('It is a link that leads out of the source.'), 'Subject: own\r\n\r\n']);
});

test('a tree of files is read by content, and what is not mail is named', async () => {
  const root = tree({
    'a.EML': '\ufeffReceived: by x;\r\n 2 Jan 2020 00:00:00 +0000\r\nDate: 1 Jan 2001 00:00:00 +0000\r\n\r\n',
    'Work.sbd/Plans': 'From - Tue Mar 05 09:00:00 2019\nSubject: a\n\n\nFrom \nX-Mozilla-Status: 0009\n\n',
    'Work.sbd/Plans.msf': '// index',
    'old.gz': gzipSync('x'),
  });
  expect(await read(root)).toMatchObject([
    { at: '2019-03-05T09:00:00.000Z', folders: ['Work|Plans'] },
    { at: '2020-01-02T00:00:00.000Z', folders: ['Inbox'] },
  ]);
  const reasons = [...openArchive(root).read()].flatMap(({ reason }) => reason ?? []);
  expect(reasons).toEqual([expect.stringContaining('Unpack'), expect.stringContaining('Thunderbird')]);
  expect(() => openArchive(join(root, 'old.gz'))).toThrow('Unpack it first');
  expect(() => openArchive(tree({ 'mac.eml': 'From: a@far.test\rSubject: Old\r\rText\r' }))).toThrow('classic Mac OS');
  expect(() => openArchive(join(root, 'none'))).toThrow('cannot be read');
});

test('saved mail beside or inside a folder named "new" is not passed over in silence', async () => {
  const eml = (subject) => `Date: 1 Jan 2001 00:00:00 +0000\nSubject: ${subject}\n\n`;
  const root = tree({ 'a.eml': eml('a'), 'new/b.eml': eml('b'), 'new/2020/c.eml': eml('c') });
  const found = [...openArchive(root).read()].map(({ place, raw }) => /Subject: (.)/.exec(raw)?.[1] ?? place);
  expect(found).toEqual([join(root, 'new/2020'), 'a', 'b']);
});

const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12, size: 'max' });

/** Each item is a message that can be filed, or a skip with its reason. */
function readAll(source) {
  const archive = openArchive(source);
  const items = [...archive.read()];
  expect(items).toHaveLength(archive.count);
  for (const { receivedAt, folders } of items.filter(({ reason }) => !reason)) {
    expect(Number.isSafeInteger(receivedAt)).toBe(true);
    expect(folders.map(({ path }) => path.length > 0)).toEqual(expect.arrayContaining([true]));
  }
  return items;
}

test('whatever follows a sound message in an mbox, each line of text is in a message or in a skip', async () => {
  const bytes = ['\n', '\n', '\r\n', '\r', '\0', '\xff', '"', ',', '/', ' ', '>', '7', '=?UTF-8?B?', '{"fields":1}'];
  const fromLines = ['', '- Tue Mar 05 09:00:00 2019', 'a@b Feb 31 99:99 +9999 0000'].map((rest) => `\nFrom ${rest}\n`);
  const names = ['A', 'Content-Length', 'X-Gmail-Labels', 'X-Mozilla-Status', 'X-Keywords', 'X-Postern-Export'];
  const noise = textOf('From ', ...bytes, ...fromLines, ...names.map((name) => `${name}: `));
  const path = join(tree({}), 'all.mbox');
  const property = fc.property(fc.array(noise, { minLength: 1, maxLength: 5 }), (noises) => {
    const marks = noises.map((_, index) => `(line ${index})`);
    const text = noises.map((each, index) => `${each}\n\n${marks[index]}\n`).join('');
    writeFileSync(path, `From - Tue Mar 05 09:00:00 2019\nSubject: a\n${text}`, 'latin1');
    const items = readAll(path);
    const timesFound = marks.map((mark) => items.filter(({ raw }) => raw?.includes(mark)).length);
    expect(timesFound.every((times) => times === 1 || (times === 0 && items.some(({ reason }) => reason)))).toBe(true);
  });
  await fc.assert(property, { seed: 9, numRuns: 300 });
});

test('a Maildir gives its message, whatever the names and the list of keywords are', async () => {
  const folder = textOf('.', 'a', '&', '-', '&APw-', '&2AA-', 'ü', ' ', '.mbox');
  const name = textOf('1500000002', '9', '.', ':', ';', '2,', ':2,', 'S', 'T', 'a', 'z', '=', 'constructor');
  const keywords = textOf('0', '25', '99999999999999999999', ' ', '\n', '\r', 'work', '\\', 'é');
  const property = fc.property(folder, name, keywords, (folderName, fileName, list) => {
    const home = `.a${folderName}`;
    const root = tree({ [`${home}/cur/1${fileName}`]: 'Subject: a\n\n', [`${home}/dovecot-keywords`]: list });
    expect(readAll(root).map(({ raw }) => String(raw))).toEqual(['Subject: a\r\n\r\n']);
  });
  await fc.assert(property, { seed: 9, numRuns: 150 });
});

test.each([writeMbox, writeMaildir])('what %o writes is read back exactly', async (write) => {
  const piece = fc.constantFrom(
    '\r\n',
    '\r\n',
    '\n',
    '\r',
    'From ',
    '>',
    'é',
    'From - Tue Mar 05 09:00:00 2019\r\nA: b',
  );
  const message = fc.record({
    raw: fc.array(piece).map((pieces) => Buffer.from(`Status: R\r\n\r\n${pieces.join('')}`)),
    keywords: fc.subarray(['$seen', '$draft', ...Array.from({ length: 30 }, (_, number) => `k${number}`)]),
    folders: fc
      .constantFrom(['a.b'], ['a_b'], ['..', 'ü/"x", y'], ['Sent Items'])
      .map((path) => [{ path, role: null }]),
  });
  const property = fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 40, size: 'max' }), async (given) => {
    const messages = given.map((each, index) => ({ ...each, receivedAt: 1.6e12 + index * 701 }));
    const target = join(tree({}), 'out');
    const folders = new Map(messages.map(({ folders: [folder] }) => [String(folder.path), folder]));
    await using writer = await write(target, [...folders.values()]);
    for (const each of messages) writer.add(each);
    await writer.finish();
    const sorted = (list) => list.map((each) => ({ ...each, keywords: each.keywords.toSorted() }));
    expect(sorted(await Array.fromAsync(readMessages(target)))).toMatchObject(sorted(messages));
  });
  await fc.assert(property, { seed: 9, numRuns: 4 });
});
