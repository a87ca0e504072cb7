import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DataDecoder } from '../src/data-decoder.ts';

function decode(wire, sizes) {
  const decoder = new DataDecoder();
  let text = '';
  for (let at = 0, turn = 0; at < wire.length; turn++) {
    const chunk = wire.slice(at, (at += sizes[turn % sizes.length]));
    const { content, rest } = decoder.decode(Buffer.from(chunk, 'latin1'));
    text += content.toString('latin1');
    if (rest) return { text, rest: rest.toString('latin1') + wire.slice(at) };
  }
  return { text, rest: undefined };
}

test('any message comes back exactly, however it is cut into chunks', async () => {
  const lines = fc.string({ unit: fc.constantFrom('.', '\r', '\n', '\r\n', 'a', '\xff'), maxLength: 40 });
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
  const property = fc.property(lines, sizes, (start, cuts) => {
    const text = start && `${start}\r\n`;
    const wire = `${text.replaceAll(/(^|\r\n)\./g, '$1..')}.\r\nQUIT\r\n`;
    expect(decode(wire, cuts)).toEqual({ text, rest: 'QUIT\r\n' });
  });
  await fc.assert(property, { seed: 5321, numRuns: 5000 });
});

test.each(['\n.\n', '\n.\r\n', '\r\n.\n', '\r.\r', '\r.\r\n', '\r\n.\r', '\n..\n'])(
  '%j neither ends the message nor is changed',
  (ending) => {
    for (const size of [1, 2, 3, 100]) {
      expect(decode(`a${ending}b\r\n.\r\n`, [size])).toEqual({ text: `a${ending}b\r\n`, rest: '' });
    }
  },
);
