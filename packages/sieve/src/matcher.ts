/** Comparators and match types (RFC 5228 §2.7, RFC 4790), with those of RFC 5231. */
import type { Arguments } from './arguments.ts';
import { matchWildcards } from './match-wildcards.ts';
import type { Run } from './run.ts';

export interface Matcher {
  isCount: boolean;
  /** Whether any of the values matches any of the keys. */
  matches(run: Run, values: string[], keys: string[]): boolean;
}

/** Each gives the form in which strings are compared. */
const COMPARATORS = new Map<string, (text: string) => string>([
  ['i;octet', (text) => text],
  ['i;ascii-casemap', foldAscii],
  // The few letters whose lower case is longer stay as they are, so that offsets hold.
  ['i;unicode-casemap', (text) => text.replace(/[^İ]+/g, (letters) => letters.toLowerCase())],
  ['i;ascii-numeric', sortableNumber],
]);

export const COMPARATOR_EXTENSIONS = [...COMPARATORS.keys()].map((name) => `comparator-${name}`);

const RELATIONS = new Map<string, (value: string, key: string) => boolean>([
  ['gt', (value, key) => value > key],
  ['ge', (value, key) => value >= key],
  ['lt', (value, key) => value < key],
  ['le', (value, key) => value <= key],
  ['eq', (value, key) => value === key],
  ['ne', (value, key) => value !== key],
]);

export function readMatcher(args: Arguments, { setsCaptures = true } = {}): Matcher {
  const comparator = args.tagged('comparator', args.constant) ?? 'i;ascii-casemap';
  const fold = COMPARATORS.get(comparator);
  if (!fold) throw args.fault(`There is no comparator ${JSON.stringify(comparator)}.`);
  if (comparator !== 'i;octet' && comparator !== 'i;ascii-casemap') args.need(`comparator-${comparator}`);

  const count = args.tagged('count', args.constant, 'relational');
  const relation = count ?? args.tagged('value', args.constant, 'relational');
  const type = relation === undefined ? (args.choice('is', 'contains', 'matches') ?? 'is') : 'is';
  const holds = RELATIONS.get(relation?.toLowerCase() ?? 'eq');
  if (!holds) throw args.fault(`A relation is one of ${[...RELATIONS.keys()].join(', ')}.`);
  if (type !== 'is' && comparator === 'i;ascii-numeric') throw args.fault(`Numbers cannot be compared by :${type}.`);

  const matchesKey = (run: Run, value: string, folded: string, key: string): boolean => {
    run.spend(20 + folded.length / 4 + key.length);
    if (type === 'is') return holds(folded, key);
    if (type === 'contains') return folded.includes(key);
    const captures = matchWildcards(value, folded, key, (work) => run.spend(work));
    if (captures && setsCaptures) run.captures = captures;
    return captures !== null;
  };

  return {
    isCount: count !== undefined,
    matches(run, values, keys) {
      const foldedKeys = keys.map(fold);
      return (count === undefined ? values : [String(values.length)]).some((value) => {
        run.spend(value.length / 4);
        const folded = fold(value);
        return foldedKeys.some((key) => matchesKey(run, value, folded, key));
      });
    },
  };
}

function foldAscii(text: string): string {
  return /[^\0-\x7f]/.test(text) ? text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()) : text.toUpperCase();
}

/** RFC 4790 §9.1: the leading digits, of any length. Text without any is infinite. */
function sortableNumber(text: string): string {
  const digits = /^\d+/.exec(text)?.[0].replace(/^0+/, '');
  return digits === undefined ? 'infinite' : String(digits.length).padStart(9, '0') + digits;
}
