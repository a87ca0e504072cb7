import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { COMMANDS } from '../src/commands.ts';
import { Bad, No } from '../src/errors.ts';
import { fromSegment, toSegment } from '../src/mailboxes/paths.ts';
import { matchesPattern } from '../src/mailboxes/tree.ts';
import { formatThreads, threadByReferences } from '../src/search/thread-messages.ts';
import type { Session } from '../src/session.ts';
import { Arguments } from '../src/syntax/arguments.ts';
import { parseDate } from '../src/syntax/dates.ts';
import { formatMailboxName, parseMailboxName } from '../src/syntax/mailbox-name.ts';
import { formatSet, isInRanges, orderRanges, parseSequenceSet, type Range } from '../src/syntax/sequence-set.ts';
import { mutatedCommand, SOUND_COMMANDS } from './mutations.ts';

const argumentsOf = (text: string) => new Arguments(Buffer.from(`${text}\r\n`, 'latin1'));
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 10 });

function outcomeOf(line: string) {
  try {
    const args = argumentsOf(line);
    return COMMANDS.get(args.word())?.parse(args, { speaksUtf8: false } as Session) ? 'parsed' : 'refused';
  } catch (error) {
    return error instanceof Bad || error instanceof No ? 'refused' : error;
  }
}

test.each(SOUND_COMMANDS)('%j is understood', (command) => {
  expect(outcomeOf(command)).toBe('parsed');
});

test.each([
  'FETCH 0 UID',
  'FETCH 1:2:3 UID',
  'FETCH 4294967296 UID',
  'FETCH 1 ()',
  'FETCH 1 BODY[MIME]',
  'FETCH 1 BODY[1.]',
  'FETCH 1 BODY[]<0.0>',
  'FETCH 1 BINARY[TEXT]',
  'STORE 1 FLAGS (\\Unknown)',
  'SEARCH ON 30-Feb-2024',
  'SELECT "open',
  'NOOP more',
])('%j is refused', (command) => {
  expect(outcomeOf(command)).toBe('refused');
});

test('the parser takes or refuses any bytes, and never fails', async () => {
  const noise = fc
    .tuple(fc.constantFrom(...COMMANDS.keys()), fc.string({ unit: 'binary-ascii' }))
    .map((parts) => parts.join(' '));
  const isHandled = (line: string) => {
    expect(outcomeOf(line)).toBeTypeOf('string');
  };
  await fc.assert(fc.property(fc.oneof(mutatedCommand, noise), isHandled), { seed: 7, numRuns: 10_000 });
});

test('a mailbox name comes back as it was written, in both encodings', async () => {
  const property = fc.property(
    textOf('a', '&', '-', '"', '\\', ' ', 'ü', '会', '😀', 'NIL'),
    fc.boolean(),
    (name, speaksUtf8) => {
      expect(parseMailboxName(argumentsOf(formatMailboxName(name, { speaksUtf8 })), { speaksUtf8 })).toBe(name);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});

test('every name has one segment, and every segment one name', async () => {
  const property = fc.property(textOf('a', '/', '∕', '⧵'), (text) => {
    expect(toSegment(text)).not.toContain('/');
    expect(fromSegment(toSegment(text))).toBe(text);
    expect(toSegment(fromSegment(text.replaceAll('/', '')))).toBe(text.replaceAll('/', ''));
  });
  await fc.assert(property, { seed: 7, numRuns: 1000 });
});

test('a pattern matches what its regular expression does', async () => {
  const property = fc.property(textOf('a', 'b', '/'), textOf('a', 'b', '/', '*', '%'), (path, pattern) => {
    const expression = new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('%', '[^/]*')}$`);
    expect(matchesPattern(path, pattern)).toBe(expression.test(path));
  });
  await fc.assert(property, { seed: 7, numRuns: 3000 });
});

test('a set holds the numbers that it was written from', async () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 1 }), (numbers) => {
    const ranges = orderRanges(parseSequenceSet(argumentsOf(formatSet(numbers))) as Range[], 20);
    for (let number = 0; number <= 21; number++) expect(isInRanges(ranges, number)).toBe(numbers.includes(number));
  });
  await fc.assert(property, { seed: 7 });
});

test('a date is read in any letter case', () => {
  expect(parseDate(argumentsOf('5-MAR-2024'))).toBe(Date.UTC(2024, 2, 5));
});

test('a chain of 50,000 replies is one thread, and references in a circle end', () => {
  const message = (id: number, parent: number) => ({
    id,
    sentAt: id,
    sentOn: 0,
    subject: '',
    isReply: false,
    from: '',
    messageId: `${id}`,
    references: [`${parent}`],
  });
  const ids = Array.from({ length: 50_000 }, (_, index) => index + 1);
  expect(formatThreads(threadByReferences(ids.map((id) => message(id, id - 1))))).toBe(`(${ids.join(' ')})`);
  expect(formatThreads(threadByReferences([message(1, 2), message(2, 1), message(3, 3)]))).toBe('(2 1)(3)');
});
