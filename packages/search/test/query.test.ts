import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatten } from '../src/filter.ts';
import { matchText, parseQuery } from '../src/index.ts';

const NOW = Date.UTC(2025, 0, 11);
const mailboxes = [
  { id: 1, name: 'Inbox', role: 'inbox', parentId: null },
  { id: 2, name: 'Junk', role: 'junk', parentId: null },
  { id: 3, name: 'Work', role: null, parentId: null },
  { id: 4, name: 'Büro Plans', role: null, parentId: 3 },
];
const parse = (query) => flatten(parseQuery(query, { mailboxes, now: NOW }));

function show(filter) {
  if (filter.operands) return `${filter.kind}(${filter.operands.map(show).join(' ')})`;
  if (filter.kind === 'not') return `-${show(filter.operand)}`;
  if (filter.kind === 'phrase') return `${filter.field}:${filter.tokens.join('+')}${filter.isPrefix ? '*' : ''}`;
  if (filter.kind === 'receivedBefore') return `<${new Date(filter.time).toISOString().slice(0, 13)}`;
  return `${filter.kind}:${filter.keyword ?? filter.bytes ?? filter.mailboxId ?? filter.mailboxIds ?? ''}`;
}

test.each([
  ['a b OR c', 'and(text:a or(text:b text:c))'],
  ['a AND NOT b or', 'and(text:a -text:b text:or)'],
  ['-(a b)', '-and(text:a text:b)'],
  ['From: Ann@far.test', 'from:ann+far+test*'],
  ['subject:(plan -"old plan")', 'and(subject:plan* -subject:old+plan)'],
  ['“sales report” - draft', 'and(text:sales+report text:draft*)'],
  ['Re: https://far.test/x', 'and(text:re text:https+far+test+x)'],
  ["e-mail o'brien", 'and(text:e+mail* text:o+brien*)'],
  ['label:work/buro-plans', 'inMailbox:4'],
  ['label:"Büro Plans"', 'inMailbox:4'],
  ['in:SPAM', 'inMailbox:2'],
  ['label:STARRED', 'keyword:$flagged'],
  ['before:2024/3/5', '<2024-03-05T00'],
  ['after:2024-03', '-<2024-03-01T00'],
  ['before:25.03.2024', '<2024-03-25T00'],
  ['before:3/25/2024', '<2024-03-25T00'],
  ['before:2024-03-05T10:00:00+02:00', '<2024-03-05T08'],
  ['after:1970-01-01T00:00:00Z', '-<1970-01-01T00'],
  ['older_than:10d', '<2025-01-01T00'],
  ['larger:1.5MB', '-smallerThan:1572865'],
])('%s', (query, tree) => {
  expect(show(parse(`${query} in:anywhere`))).toBe(tree);
});

test('Junk is left out unless the query says where to look', () => {
  expect(show(parse('a'))).toBe('and(text:a inMailboxOtherThan:2)');
  expect(show(parse('in:inbox'))).toBe('inMailbox:1');
  expect(show(parse('label:unread'))).toBe(show(parse('is:unread')));
  expect(show(parse('-in:inbox'))).toBe('and(-inMailbox:1 inMailboxOtherThan:2)');
});

test.each([
  ['a "b c', /character 3 .*quote is never closed/],
  ['a) b', /character 2 .*never opened/],
  ['a OR', /character 3 .*must follow OR/],
  ['OR a', /character 1 .*each side/],
  ['a from:', /character 3 .*must follow from:/],
  ['is:purple', /character 4 .*unread/],
  ['before:2024-02-30', /character 8 .*not a date/],
  ['before:03/04/2024', /year first/],
  ['larger:big', /not a size/],
  ['newer_than:3', /not an age/],
  ['('.repeat(1000), /nest 20 deep/],
  ['a '.repeat(300), /200 terms/],
])('a fault is named with its place: %.20s', (query, message) => {
  expect(() => parse(query)).toThrow(message);
});

test("in JMAP's text conditions only quotes have a meaning", () => {
  expect(show(matchText('text', `'a b' "c \\" d" -e OR it's`))).toBe('and(text:a+b text:c+d text:e text:or text:it+s)');
});

test('any input is either understood or refused as a bad query', async () => {
  const piece = fc.oneof(
    fc.constantFrom('(', ')', '"', '-', '\\', ' ', ':', 'OR', 'NOT', 'from:', 'in:', 'before:'),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    try {
      return parse(pieces.join('')).kind !== undefined;
    } catch (error) {
      return error.code === 'badQuery';
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 2000 });
});
