import { expect, test } from 'vitest';
import { removeForgedResults, splitMessage } from '../src/index.ts';

const cleaned = (text) => String(removeForgedResults(splitMessage(Buffer.from(text), 100_000), 'mx.test'));

test.each([
  'Authentication-Results: mx.test; dkim=pass',
  'authentication-results:MX.Test;dkim=pass',
  'Authentication-Results : mx.test 1; dkim=pass',
  'Authentication-Results\r\n : mx.test; dkim=pass',
  'Authentication-Results:\r\n\tmx.test;\r\n dkim=pass',
  'Authentication-Results: (a (nested\\)) comment) mx.test(more); dkim=pass',
  'Authentication-Results: "mx\\.test"; dkim=pass',
  'Authentication-Results: mx.test.; dkim=pass',
  'Authentication-Results: ｍx.test; dkim=pass',
  'Authentication-Results: =?utf-8?Q?mx=2Etest?=; dkim=pass',
  `Authentication-Results: (${'x'.repeat(5000)}) mx.test; dkim=pass`,
])('%#: a field in our name is removed wherever it stands', (field) => {
  expect(cleaned(`${field}\r\nTo: a\r\n${field}\r\n${field}\r\n\r\nHi\r\n`)).toBe('To: a\r\n\r\nHi\r\n');
  expect(cleaned(`To: a\n${field}\n\nHi\n`)).toBe('To: a\n\nHi\n');
  expect(cleaned(`To: a\r${field}\r\n\r\nHi\r\n`)).toBe('To: a\r\n\r\nHi\r\n');
});

test.each([
  'Authentication-Results: other.test; spf=pass smtp.helo=mx.test\r\n\r\n',
  'Authentication-Results: mx.test.other.test; none\r\n\r\n',
  'Authentication-Results: (mx.test) other.test; none\r\n\r\n',
  'ARC-Authentication-Results: i=1; mx.test; none\r\n\r\n',
  'To: a\r\n\r\nAuthentication-Results: mx.test; quoted in the body\r\n',
])('%j is kept', (text) => {
  expect(cleaned(text)).toBe(text);
});
