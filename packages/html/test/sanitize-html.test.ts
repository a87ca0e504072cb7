import * as fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { HTML_LIMITS, sanitizeHtml, textToHtml } from '../src/index.ts';

test('a newsletter keeps its layout, links and own pictures', () => {
  const html = `<html><head><title>News</title><style><!-- @media (max-width: 600px) { .wide { width: 100% !important } } --></style>
    </head><body bgcolor="#eee"><table class="wide" width="600"><tr><td style="color: rgb(1, 2, 3); oops; font-family: 'A B'">
    <a href="https://far.test/?a=1&amp;b=2">Read</a><img src="cid:logo%40far.test" alt="Logo"></td></tr></table></body></html>`;

  const safe = sanitizeHtml(html, { inline: (cid) => (cid === 'logo@far.test' ? '/parts/2' : undefined) });

  expect(safe.html.replace(/\s*\n\s*/g, '')).toBe(
    '<div style="background-color:#eee"><table class="wide" width="600"><tr>' +
      `<td style="color:rgb(1, 2, 3);font-family:'A B'">` +
      '<a href="https://far.test/?a=1&amp;b=2" target="_blank" rel="noopener noreferrer">Read</a>' +
      '<img alt="Logo" src="/parts/2" /></td></tr></table></div>',
  );
  expect(safe).toMatchObject({
    css: '@media (max-width: 600px){.wide{width:100% !important}}',
    hasRemoteImages: false,
  });
});

test.each([
  '<script>evil()</script>',
  '<img src=x onerror=evil()>',
  '<a href=" jav&#x09;ascript:evil()">x</a><a href="/v1/evil">x</a><a href="data:text/html,evil">x</a>',
  '<svg><style><img src=x onerror=evil()></style></svg><math><mi xlink:href="evil">x</mi></math>',
  '<iframe src="https://evil.test"></iframe><object data="https://evil.test"></object><embed src="//evil.test">',
  '<form action="https://evil.test"><input name="evil"><button formaction="https://evil.test">Go</button></form>',
  '<base href="https://evil.test"><meta http-equiv="refresh" content="0;https://evil.test"><link href="//evil.test">',
  '<img src="//evil.test/p" srcset="https://evil.test/p 2x"><table background="https://evil.test/p"></table>',
  '<img src="data:image/svg+xml;base64,evil"><video poster="https://evil.test"></video><p id="evil">x</p>',
  '<p style="background: URL( \'https://evil.test\' ); position: fixed; width: expression(evil())">x</p>',
  '<p style="background: u\\72l(//evil.test); list-style: image-set(\'//evil.test\' 1x); border-image: url(//evil.test">x</p>',
  '<style>@import "//evil.test"; @font-face { src: url(//evil.test) } p { background: url("//evil.test/(") }</style>',
  '<style>p[a="<evil"] { color: red } p { font-family: "<evil>" }</style>',
])('nothing runs or loads from %s', (html) => {
  expect(JSON.stringify(sanitizeHtml(html))).not.toMatch(/evil|fixed/);
});

test('no jumble of markup and styles leaves anything that runs or loads', async () => {
  const css = [
    'background:',
    'color:red',
    'position:fixed',
    'url(',
    'URL(',
    'u\\72l(',
    'image-set(',
    '//far.test',
    'p{',
  ];
  const marks = [...'(){};"\'\\<> \n'.split(''), '/*', '*/', '@import ', '@media a{', '<!--', '-->', '&quot;', '&#40;'];
  const tags = [
    '<p style="',
    '<style>',
    '</style>',
    '<img src=',
    '<a href=',
    ' onload=',
    'javascript:',
    '<svg>',
    '<script>',
  ];
  const jumble = fc.string({ unit: fc.constantFrom(...css, ...marks, ...tags), maxLength: 16 });
  // Text in quotes is no syntax.
  const expectInert = (style) =>
    expect(style.replace(/"[^"\n]*"|'[^'\n]*'/g, '')).not.toMatch(
      /url\(|image-set\(|[\\<"']|@import|(^|[;{])position:[^{]*(;|}|$)/i,
    );
  const parser = {
    onopentag(name, { style = '', href = 'https:', ...others }) {
      expect(['p', 'a', 'img']).toContain(name);
      expect(href).toMatch(/^https:/);
      expect(['target', 'rel']).toEqual(expect.arrayContaining(Object.keys(others)));
      expectInert(style);
    },
  };
  const isSafe = (opening, text, closing) => {
    const { html, css: sheet } = sanitizeHtml(opening + text + closing);
    new Parser(parser).end(html);
    expectInert(sheet);
  };
  const opening = fc.constantFrom('', '<p style="background:', '<style>p{background:');
  await fc.assert(fc.property(opening, jumble, fc.constantFrom('">', '}</style>'), isSafe), { seed: 1, numRuns: 3000 });
});

test('pictures on the web are reported, and load only from where the reader says', () => {
  const html = '<img src="https://far.test/a.png"><p style="background: red url(http://far.test/b.png)">x</p>';

  expect(sanitizeHtml(html)).toMatchObject({
    html: '<img /><p style="background:red  none">x</p>',
    hasRemoteImages: true,
  });
  expect(sanitizeHtml(html, { remote: (url) => `/proxy/${url.slice(-5)}` }).html).toBe(
    '<img src="/proxy/a.png" /><p style="background:red  url(&quot;/proxy/b.png&quot;)">x</p>',
  );
});

test('HTML past the limits is given up', () => {
  expect(sanitizeHtml('<b>'.repeat(HTML_LIMITS.depth))).not.toBeNull();
  expect(sanitizeHtml('<b>'.repeat(HTML_LIMITS.depth + 1))).toBeNull();
  expect(sanitizeHtml('<br>'.repeat(HTML_LIMITS.tags + 1))).toBeNull();
  expect(sanitizeHtml(`<p ${'a=1 '.repeat(HTML_LIMITS.details + 1)}>`)).toBeNull();
});

test('plain text stays text', () => {
  expect(textToHtml('<b> &amp;')).toBe('<div style="white-space:pre-wrap">&lt;b&gt; &amp;amp;</div>');
});
