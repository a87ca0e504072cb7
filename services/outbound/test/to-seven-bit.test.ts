import { isAscii } from 'node:buffer';
import { decodeBody, leaves, parseMessage } from '@postern/mime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toSevenBit } from '../src/to-seven-bit.ts';

const contentsOf = (raw) => leaves(parseMessage(raw)).map((part) => String(decodeBody(part)));

test('any parts keep their content in seven bits', async () => {
  const unit = fc.constantFrom('é', '会', ' ', '\t', '=', '=41', '-', 'x--b', '\r\n', 'x'.repeat(70));
  const part = fc
    .tuple(fc.constantFrom('text/plain', 'application/json'), fc.string({ unit }))
    .map(([type, body]) => `Content-Type: ${type}\r\n\r\n${body}\r\n`);
  const property = fc.property(fc.array(part, { minLength: 1, maxLength: 3 }), (parts) => {
    const multipart = `Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n${parts.join('--b\r\n')}--b--\r\n`;
    const raw = Buffer.from(parts.length === 1 ? parts[0] : multipart);
    const converted = toSevenBit(raw);
    expect(isAscii(converted)).toBe(true);
    expect(contentsOf(converted)).toEqual(contentsOf(raw));
  });
  await fc.assert(property, { seed: 6152, numRuns: 500 });
});
