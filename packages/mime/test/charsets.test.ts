import { expect, test } from 'vitest';
import { decodeCharset } from '../src/charsets.ts';

test.each([
  ['UTF-16', 'feff65e50061', '日a'],
  ['utf-16', 'fffee5656100', '日a'],
  ['utf-16', '006165e5', 'a日'],
  ['utf-16', '6100e565', 'a日'],
  ['ISO-2022-JP', '1b2442467c0d0a61', '日\r\na'],
  ['iso-8859-1', '809361', '€“a'],
  ['base64', '61', null],
  ['__proto__', '61', null],
])('in %s, the bytes %s are %j', (charset, hex, text) => {
  expect(decodeCharset(Buffer.from(hex, 'hex'), charset)).toBe(text);
});
