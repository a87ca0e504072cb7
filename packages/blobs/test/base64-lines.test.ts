import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeExactly, encodeLines } from '../src/base64-lines.ts';

const inLines = (bytes, length) =>
  Buffer.from(bytes.toString('base64').replace(new RegExp(`.{${length}}(?=.)`, 'g'), '$&\r\n'));

test('regular base64 is decoded, and encodes to the same bytes however it is chunked', async () => {
  const contents = fc.uint8Array({ minLength: 100, maxLength: 2000 }).map((bytes) => Buffer.from(bytes));
  const property = fc.asyncProperty(
    contents,
    fc.constantFrom(60, 64, 72, 76),
    fc.nat(100),
    async (bytes, lineLength, cut) => {
      const encoded = inLines(bytes, lineLength);
      expect(await decodeExactly(encoded)).toEqual({ bytes, lineLength });
      const again = await Array.fromAsync(encodeLines([bytes.subarray(0, cut), bytes.subarray(cut)], lineLength));
      expect(Buffer.concat(again)).toEqual(encoded);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test.each([
  ['a short line in the middle', 'QUJDREVG\r\nQUJD\r\nQUJDREVG'],
  ['bare line feeds', 'QUJDREVG\r\nQUJDREVG\nQUJD'],
  ['no padding', 'QUJDREVG\r\nQQ'],
  ['stray bits', 'QUJDREVG\r\nQR=='],
  ['text', 'Dear Ann,\r\nhello'],
])('base64 with %s is left as it is', async (_, text) => {
  expect(await decodeExactly(Buffer.from(text))).toBeNull();
});
