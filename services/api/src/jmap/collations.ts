/** The ways to order text that a comparator can name (RFC 4790). */
import { unicodeCasemap } from '@postern/mime';
import { MethodError } from './errors.ts';
import { ownValue } from './values.ts';

type Compare = (a: string, b: string) => number;

const unicode = new Intl.Collator('en', { sensitivity: 'accent' });

export const COLLATIONS: Record<string, Compare> = {
  'i;ascii-casemap': byKey((text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())),
  'i;unicode-casemap': byKey(unicodeCasemap),
};

/** The default is the Unicode Collation Algorithm, without regard to case. */
export function collationOf(name: string | null | undefined): Compare {
  if (name == null) return (a, b) => unicode.compare(a, b);
  const compare = ownValue(COLLATIONS, name);
  if (!compare) throw new MethodError('unsupportedSort', `The collations are ${Object.keys(COLLATIONS).join(', ')}.`);
  return compare;
}

function byKey(keyOf: (text: string) => string): Compare {
  return (a, b) => {
    const [keyA, keyB] = [keyOf(a), keyOf(b)];
    return Number(keyA > keyB) - Number(keyA < keyB);
  };
}
