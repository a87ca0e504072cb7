import { describe, expect, test } from 'vitest';
import {
  MIME_LIMITS,
  bodyLists,
  exceededLimit,
  findPart,
  leaves,
  parseAttached,
  parseHeaders,
  parseMessage,
} from '../src/index.ts';
import { bodyOf, bytes, leaf, multipart, parse } from './messages.ts';

const text = leaf('text/plain', 'text');
const html = leaf('text/html', 'html');
const png = leaf('image/png', 'png', 'Content-Disposition: inline');
const mixed = 'Content-Type: multipart/mixed; boundary=b';

describe('the part tree', () => {
  test.each(['\r\n', '\n'])('offsets are exact with lines ending in %j', (eol) => {
    const lines = [
      mixed,
      '',
      'preamble',
      '--b',
      'A: 1',
      ' 2',
      '',
      'one',
      '',
      '--b \t',
      '',
      '--bb',
      '--b--',
      'epilogue',
    ];
    const root = parse(lines.join(eol));
    const [first] = root.children;

    expect(root).toMatchObject({ partId: null, headerStart: 0, end: root.raw.length });
    expect(root.children.map(bodyOf)).toEqual([`one${eol}`, '--bb']);
    expect(root.raw.toString('latin1', first.headerStart, first.bodyStart)).toBe(`A: 1${eol} 2${eol}${eol}`);
    expect(first.headers).toEqual([
      { name: 'A', key: 'a', value: ` 1${eol} 2`, start: first.headerStart, end: first.bodyStart - eol.length },
    ]);
  });

  test('parts are numbered as in IMAP, also within an attached message', () => {
    const forwarded = leaf('message/rfc822', multipart('alternative', leaf('text/plain', 'inner'), html));
    const root = parse(multipart('mixed', multipart('alternative', text, html), forwarded));

    expect(leaves(root).map((part) => part.partId)).toEqual(['1.1', '1.2', '2']);
    expect(bodyOf(findPart(root, '2.1'))).toBe('inner');
    expect(findPart(root, '2.1').raw).toBe(root.raw);
    expect(parseAttached(findPart(root, '2')).end).toBe(findPart(root, '2').end);
    expect(findPart(root, '1.1.1')).toBeUndefined();
  });

  test('an attached message in base64 can be opened', () => {
    const root = parse(leaf('message/rfc822', btoa(text), 'Content-Transfer-Encoding: BASE64'));
    expect(bodyOf(findPart(root, '1.1'))).toBe('text');
  });

  test('a part without a type is text, or a message within a digest', () => {
    expect(parse('', 'hi')).toMatchObject({ type: 'text/plain', charset: 'us-ascii', encoding: '7bit', partId: '1' });
    expect(parse(multipart('digest', `\r\n${text}`)).children[0].type).toBe('message/rfc822');
  });

  test('an inner multipart that is never closed ends with the outer part', () => {
    const inner = ['Content-Type: multipart/mixed; boundary=i', '', '--i', '', 'one'];
    expect(leaves(parse(mixed, '', '--b', ...inner, '--b', '', 'two')).map(bodyOf)).toEqual(['one', 'two']);
  });

  test('a multipart whose boundary never comes is shown as text', () => {
    expect(parse(mixed, '', 'hello')).toMatchObject({ type: 'text/plain', partId: '1' });
  });

  test('text that lacks its blank line is still the body', () => {
    const root = parse(mixed, '', '--b', 'no header', '', 'here', '--b', 'A: 1', 'no gap', '--b--');
    expect(root.children.map(bodyOf)).toEqual(['no header\r\n\r\nhere', 'no gap']);
  });

  test('a stray line hides no field after it', () => {
    const headers = parseHeaders(bytes('From ann Tue Mar 5 09:00:00 2019', 'A : 1', 'stray', 'B: 2', '', 'C: 3'));
    expect(headers.map((header) => header.name)).toEqual(['A', 'B']);
  });
});

describe('body lists', () => {
  const ids = (message) =>
    Object.values(bodyLists(parse(message))).map((list) => list.map((part) => part.partId).join());
  const attachedText = leaf('text/plain', 'notes', 'Content-Disposition: attachment');

  test.each([
    ['an attached text is not the body', multipart('mixed', html, attachedText), ['1', '1', '2']],
    ['texts around a picture are shown in order', multipart('mixed', text, png, text), ['1,2,3', '1,2,3', '']],
    ['a lone format serves for both', multipart('alternative', html), ['1', '1', '']],
    [
      'related pictures are attachments',
      multipart('alternative', text, multipart('related', html, png)),
      ['1', '2.1', '2.2'],
    ],
    ['no part is dropped', multipart('alternative', multipart('mixed', text, html)), ['1.1', '1.1', '1.2']],
  ])('%s', (_, message, expected) => {
    expect(ids(message)).toEqual(expected);
  });
});

describe('limits', () => {
  const nested = (depth) => (depth === 0 ? text : multipart('mixed', nested(depth - 1)));
  const wide = (count) => multipart('mixed', ...Array.from({ length: count }, () => text));

  test('long lines and long folded fields are ordinary mail', () => {
    const folded = ' word\r\n'.repeat(3000).trimEnd();
    const raw = bytes(`A: ${'a'.repeat(5000)}`, `B:${folded}`, '', 'x'.repeat(2_000_000));

    expect(exceededLimit(raw)).toBeNull();
    expect(parseHeaders(raw)[1].value).toBe(folded);
    expect(bodyOf(parseMessage(raw))).toHaveLength(2_000_000);
  });

  test('messages at a limit pass', () => {
    expect(exceededLimit(bytes(nested(MIME_LIMITS.nesting)))).toBeNull();
    expect(exceededLimit(bytes(wide(MIME_LIMITS.parts)))).toBeNull();
  });

  test.each([
    [/nested/, nested(MIME_LIMITS.nesting + 1)],
    [/more than 2000 MIME parts/, wide(MIME_LIMITS.parts + 1)],
    [/headers are larger/, `Subject: kept\r\nA: ${'a'.repeat(MIME_LIMITS.headerBytes)}\r\n\r\nbody`],
    [/headers are larger/, multipart('mixed', `A: ${'a'.repeat(600_000)}`, `A: ${'a'.repeat(600_000)}`)],
    [/headers are larger/, multipart('mixed', 'a\n'.repeat(300_000), 'a\n'.repeat(300_000))],
  ])('past a limit the refusal says %s and the rest is opaque', (words, message) => {
    expect(exceededLimit(bytes(message))).toMatch(words);
    expect(leaves(parse(message)).at(-1).type).toBe('application/octet-stream');
  });

  test('attached messages count towards nesting', () => {
    let part = parse('Content-Type: message/rfc822\r\n\r\n'.repeat(200));
    for (let inner = part; inner; inner = parseAttached(inner)) part = inner;
    expect(part.depth).toBe(MIME_LIMITS.nesting);
  });
});
