import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAddresses } from '../src/writing/parse-addresses.ts';

const to = (email, name = null) => ({ name, email });

test.each([
  ['a@far.test b@far.test;\nc@far.test', [to('a@far.test'), to('b@far.test'), to('c@far.test')]],
  ['"Roe, Ann" <a@far.test>, half', [to('a@far.test', 'Roe, Ann'), to('half')]],
  ['Roe, Ann <a@far.test>; Poe, Bo <b@far.test>', [to('a@far.test', 'Roe, Ann'), to('b@far.test', 'Poe, Bo')]],
  ['Bo <bo>, Ann <a@far.test>', [to('bo', 'Bo'), to('a@far.test', 'Ann')]],
])('%j is read as %j', (text, addresses) => {
  expect(parseAddresses(text)).toEqual(addresses);
});

test('nothing that was typed is dropped', async () => {
  const typed = fc.string({ unit: fc.constantFrom(...'ab@<>", ;\t\r\n'.split('')), maxLength: 30 });
  const letters = (text) => text.replace(/[^ab@]/g, '');
  const keepsAll = (text) => {
    const kept = parseAddresses(text).flatMap(({ name, email }) => [name ?? '', email]);
    expect(letters(kept.join(''))).toBe(letters(text));
  };
  await fc.assert(fc.property(typed, keepsAll), { seed: 1, numRuns: 2000 });
});
