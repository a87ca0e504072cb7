import * as fc from 'fast-check';
import { simpleParser } from 'mailparser';
import { expect, test } from 'vitest';
import {
  asDate,
  asGroupedAddresses,
  asUrls,
  baseSubject,
  decodeBody,
  decodeText,
  leaves,
  parseAttached,
  parseMessage,
  summarize,
} from '../src/index.ts';
import { bytes, leaf, multipart } from './messages.ts';

const TYPES = ['multipart/mixed; boundary=a', 'multipart/digest; boundary=b', 'message/rfc822', 'text/html'];
const CHARSETS = ['utf-16le', 'utf-7', 'utf-32', 'iso-2022-jp', 'cesu8', '__proto__'];
const LINES = ['\r\n', '\n', '\r\n\r\n', '\n--a\n', '\r\n--b\r\n', '\n--a--\n', '\n--b--'];
const FIELDS = ['\nSubject:', '\nTo:', '\nReferences:', '\nDate: 1 Jan 99 1:1 ', "; name*=utf-8''%00"];
const ESCAPES = ['=?utf-16le?b?ANg=?=', '=?utf-8?q?', '?=', '=00', '&#0;', '&#xd800;', '+2AA-', '\xf0\x9f\x98\x80'];
const FRAGMENTS = [
  ...TYPES.map((type) => `\nContent-Type: ${type}\n`),
  ...CHARSETS.map((charset) => `\nContent-Type: text/plain; charset=${charset}\n`),
  '\nContent-Transfer-Encoding: base64\n',
  '\nContent-Transfer-Encoding: quoted-printable\n',
  ...LINES,
  ...FIELDS,
  ...ESCAPES,
  ...'\0\xff\r "\\()<>,:;@=-'.split(''),
];
const piece = fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...FRAGMENTS) }, fc.string());
const start = fc.constantFrom('', 'Content-Type: multipart/mixed; boundary=a\n\n--a\n');
const brokenMessage = fc
  .tuple(start, fc.array(piece, { maxLength: 80, size: 'max' }))
  .map(([head, pieces]) => bytes(head + pieces.join('')));

function expectToNest(part, from, to) {
  const offsets = [from, part.headerStart, ...part.headers.flatMap(({ start, end }) => [start, end]), part.bodyStart];
  offsets.push(...part.children.flatMap((child) => [child.headerStart, child.end]), part.end, to);
  expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
  expect(part.type.startsWith('multipart/')).toBe(part.children.length > 0);

  const attached = parseAttached(part);
  if (attached?.raw === part.raw) expectToNest(attached, part.bodyStart, part.end);
  for (const child of part.children) expectToNest(child, part.bodyStart, part.end);
}

test('any bytes give parts that nest and strings that PostgreSQL can store', async () => {
  const property = fc.property(brokenMessage, (raw) => {
    const root = parseMessage(raw);
    expectToNest(root, 0, raw.length);

    const contents = leaves(root).map((part) => [part.filename, decodeText(part), decodeText(part, 7)]);
    const forms = root.headers.map(({ value }) => [
      asGroupedAddresses(value),
      asUrls(value),
      asDate(value),
      baseSubject(value),
    ]);
    const json = JSON.stringify([summarize(root), contents, forms]);
    expect(json.replaceAll('\\\\', '')).not.toMatch(/\\u(?:0000|d[89a-f])/);
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('capped text is the longest start of the whole text that fits', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '会', '😀', '\r\n'), maxLength: 300, size: 'max' });
  const property = fc.property(
    text,
    fc.constantFrom('utf-8', 'utf-16le'),
    fc.integer({ min: 1, max: 400 }),
    (body, charset, cap) => {
      const base64 = Buffer.from(body, charset).toString('base64');
      const part = parseMessage(
        bytes(leaf(`text/plain; charset=${charset}`, base64, 'Content-Transfer-Encoding: base64')),
      );
      const whole = body.replaceAll('\r\n', '\n');
      const { read } = new TextEncoder().encodeInto(whole, new Uint8Array(cap));
      expect(decodeText(part, cap)).toEqual({
        text: whole.slice(0, read),
        isTruncated: read < whole.length,
        isEncodingProblem: false,
      });
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test('attachments have the bytes that mailparser finds', async () => {
  const file = fc.uint8Array({ minLength: 1, maxLength: 200 }).chain((data) => {
    const content = Buffer.from(data);
    const spellings = fc.constantFrom(
      ['base64', content.toString('base64').replace(/.{60}/g, '$&\r\n')],
      ['quoted-printable', content.toString('hex').replace(/../g, '=$&')],
      ['binary', content.toString('latin1')],
    );
    return spellings.map(([encoding, body]) => leaf('application/pdf', body, `Content-Transfer-Encoding: ${encoding}`));
  });
  const multipartOf = (part) =>
    fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => multipart('mixed', ...parts));

  const property = fc.asyncProperty(multipartOf(fc.oneof(file, multipartOf(file))), async (message) => {
    const { attachments } = await simpleParser(bytes(message));
    expect(leaves(parseMessage(bytes(message))).map(decodeBody)).toEqual(attachments.map(({ content }) => content));
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});
