import { describe, expect, test } from 'vitest';
import { decodeBody, decodeText, decodedSize, htmlToText } from '../src/index.ts';
import { leaf, multipart, parse, summaryOf } from './messages.ts';

const encoded = (encoding, body, type = 'text/plain; charset=utf-8') =>
  parse(leaf(type, body, `Content-Transfer-Encoding: ${encoding}`));

describe('bodies', () => {
  test.each([
    ['base64', 'YW\r\nJj', 'abc'],
    ['base64', 'YQ==\r\nYg==\r\nYw', 'abc'],
    ['base64', 'YQ==\r\n-- \r\nlist footer', 'a'],
    ['quoted-printable', 'a=3d =  \r\nb \r\n1=2 =ZZ=20=', 'a= b\r\n1=2 =ZZ '],
    ['x-unknown', 'a=3D', 'a=3D'],
  ])('%s %j is %j', (encoding, body, expected) => {
    expect(decodeBody(encoded(encoding, body)).toString()).toBe(expected);
    expect(decodedSize(encoded(encoding, body))).toBe(expected.length);
  });

  test('text has no NUL, and its lines end in LF', () => {
    expect(decodeText(encoded('base64', btoa('a\0b\r\nc')))).toEqual({
      text: 'ab\nc',
      isEncodingProblem: false,
      isTruncated: false,
    });
  });

  test('bad bytes, unknown charsets and unknown encodings are reported', () => {
    expect(decodeText(encoded('8bit', 'a\xff'))).toMatchObject({ text: 'a\ufffd', isEncodingProblem: true });
    expect(decodeText(encoded('8bit', 'a', 'text/plain; charset=nonesuch')).isEncodingProblem).toBe(true);
    expect(decodeText(encoded('x-unknown', 'a')).isEncodingProblem).toBe(true);
  });

  test.each(['gb2312', 'GBK'])('text labelled %s may hold all of GB18030', (charset) => {
    expect(decodeText(encoded('quoted-printable', '=C4=E3=949=FC6', `text/plain; charset=${charset}`)).text).toBe(
      '你😀',
    );
  });

  test('a cap cuts neither a character nor a tag', () => {
    expect(decodeText(encoded('quoted-printable', '=C3=A9'.repeat(500)), 5)).toEqual({
      text: 'éé',
      isEncodingProblem: false,
      isTruncated: true,
    });
    expect(decodeText(encoded('7bit', 'ab<a href="x">', 'text/html'), 8).text).toBe('ab');
    expect(decodeText(encoded('7bit', 'abc'), 3).isTruncated).toBe(false);
  });

  test('HTML gives the words that a reader sees', () => {
    const html =
      '<title>t</title><style>p{a:b}</style><!-- c --><p>Caf&eacute; <b>b</b>old</p><td>a<td>b<br>c<a href="';
    expect(htmlToText(html)).toBe('Café bold\na b\nc');
  });

  test('joiners within words stay, and those that pad a newsletter go', () => {
    expect(htmlToText('می&zwnj;خواهم &zwnj;&nbsp;&zwnj;&nbsp;x')).toBe('می\u200cخواهم x');
  });
});

describe('summaries', () => {
  const text = leaf('text/plain', 'text');

  test('a reply is summarized without its quotes or absent fields', () => {
    const summary = summaryOf(
      'From: Ann <ann@far.test>',
      'To: undisclosed-recipients:;',
      'Date: soon',
      'Subject: a\0b',
      'Message-ID: <1@x>',
      '',
      '> Lunch?',
      'Yes,',
      '  gladly',
    );
    expect(summary).toStrictEqual({
      from: [{ name: 'Ann', email: 'ann@far.test' }],
      to: [],
      subject: 'ab',
      messageId: ['1@x'],
      preview: 'Yes, gladly',
      hasAttachment: false,
    });
  });

  test.each([
    [
      'after long styles',
      leaf('text/html', `<style>${'p{a:b}'.repeat(20_000)}</style><blockquote>q</blockquote>Hi`),
      'Hi',
    ],
    ['after long quotes', leaf('text/plain', `${'> q\r\n'.repeat(2000)}Hi`), 'Hi'],
    [
      'in HTML when the text is blank',
      multipart('alternative', leaf('text/plain', ' '), leaf('text/html', '<p>Hi')),
      'Hi',
    ],
    ['in quotes when there is nothing else', leaf('text/plain', '> Hi'), '> Hi'],
    ['up to a whole character', leaf('text/html', `a${'&#x1f600;'.repeat(200)}`), `a${'😀'.repeat(63)}`],
  ])('the preview is found %s', (_, message, expected) => {
    expect(summaryOf(message).preview).toBe(expected);
  });

  test.each([
    [true, multipart('mixed', text, leaf('application/pdf', '', 'Content-Disposition: inline; filename=a.pdf'))],
    [false, multipart('related', leaf('text/html', ''), leaf('image/png', '', 'Content-ID: <logo>'))],
    [false, multipart('alternative', text, leaf('text/x-amp-html', ''), leaf('text/html', ''))],
    [false, multipart('signed', text, leaf('application/pgp-signature', ''))],
  ])('hasAttachment is %s (%#)', (expected, message) => {
    expect(summaryOf(message).hasAttachment).toBe(expected);
  });

  test('endless references keep the root and the parent', () => {
    const ids = Array.from({ length: 5000 }, (_, index) => `<${index}@x>`);
    const { references } = summaryOf(`References: ${ids.join(' ')}`, '');
    expect([references.length, references[0], references.at(-1)]).toEqual([500, '0@x', '4999@x']);
  });
});
