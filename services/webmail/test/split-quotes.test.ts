import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitQuotes, splitTrail } from '../src/reading/split-quotes.ts';

test.each([
  ['Yes.\n\nDesk wrote:\n> Agreed?\n', 'Yes.\n'],
  [`Yes.\n> Agreed?\n\n${'_'.repeat(47)}\nThe list's footer`, 'Yes.'],
  ['Yes.\n-----Original Message-----\nFrom: Desk', 'Yes.'],
  ['Desk wrote:\n> Agreed?\nYes.', 'Desk wrote:\n> Agreed?\nYes.'],
  ['Yes.\nOn 5 Mar 2024, Desk\nwrote:\n> Agreed?', 'Yes.'],
  ['Desk wrote:\n> Nothing else', 'Desk wrote:\n> Nothing else'],
])('of %j, the reader is shown %j', (text, own) => {
  expect(splitTrail(text).own).toBe(own);
});

test('a quotation loses one level of marks', () => {
  expect(splitQuotes('\n> > Older\n>Old\n\n  New\n>From here')).toEqual([
    { text: '> Older\nOld', isQuoted: true },
    { text: '  New\n>From here', isQuoted: false },
  ]);
});

test('folding and setting off quotations drops no word', async () => {
  const pieces = ['a', 'b:', '>', '> ', '>From ', ' ', '\n', '\r\n', '-- ', 'On 2024', '--Original Message--'];
  const words = (text) => text.replace(/[>\s]/g, '');
  const keepsAll = (text) => {
    const { own, trail } = splitTrail(text);
    const passages = [...splitQuotes(own), ...splitQuotes(trail)];
    expect(words(passages.map((passage) => passage.text).join(''))).toBe(words(text));
  };
  await fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 }), keepsAll), {
    seed: 1,
    numRuns: 2000,
  });
});
