/** Tells a domain that imitates one of ours, or one that phishers favour, from one that merely exists. */
import { domainToUnicode } from 'node:url';
import { LRUCache } from 'lru-cache';
import { organisationOf } from '../authentication.ts';

const OFTEN_IMITATED = `adobe.com amazon.com americanexpress.com apple.com bankofamerica.com binance.com chase.com
  coinbase.com dhl.com docusign.com dropbox.com ebay.com facebook.com fedex.com github.com gmail.com google.com hsbc.com
  icloud.com instagram.com linkedin.com microsoft.com netflix.com office.com outlook.com paypal.com stripe.com ups.com
  usps.com wellsfargo.com whatsapp.com`.split(/\s+/);

/** For a Latin letter, what passes for it: digits, other Latin letters, and Cyrillic, Greek and Armenian ones. */
const DOUBLES = {
  a: 'аαɑ',
  b: 'ьƅ',
  c: 'сϲ',
  d: 'ԁđ',
  e: '3еε',
  g: 'ɡց',
  h: 'һհ',
  j: 'јϳ',
  k: 'кκ',
  l: '1iıіιӏł',
  m: 'м',
  n: 'пηո',
  o: '0оοօø',
  p: 'рρ',
  q: 'ԛ',
  r: 'г',
  s: '5ѕ',
  t: 'тτ',
  u: 'υս',
  v: 'νѵ',
  w: 'ԝω',
  x: 'хχ',
  y: 'уγ',
};
const LETTER_FOR = new Map(
  Object.entries(DOUBLES).flatMap(([letter, doubles]) => Array.from(doubles, (each) => [each, letter])),
);

/** Shorter names in plain letters are like too many honest ones. */
const LEAST_LENGTH_FOR_TYPO = 6;

export interface Imitation {
  /** The domain that is imitated. */
  original: string;
  /** It reads the same, and is not merely one letter away. */
  isDouble: boolean;
}

export class Lookalikes {
  readonly #guarded: Set<string>;
  readonly #bySkeleton: Map<string, string>;
  readonly #ownByName: Map<string, string>;
  readonly #known = new LRUCache<string, Imitation | false>({ max: 5000 });

  constructor(ownDomains: string[]) {
    const own = ownDomains.map(organisationOf);
    this.#guarded = new Set([...OFTEN_IMITATED, ...own]);
    this.#bySkeleton = new Map([...this.#guarded].map((domain) => [skeletonOf(nameOf(domain)), domain]));
    this.#ownByName = new Map(own.map((domain) => [nameOf(domain), domain]));
  }

  isGuarded(organisation: string): boolean {
    return this.#guarded.has(organisation);
  }

  /** `host` is in lower case and punycode. */
  imitatedBy(host: string): Imitation | undefined {
    const found = this.#known.get(host) ?? this.#find(host) ?? false;
    this.#known.set(host, found);
    return found || undefined;
  }

  #find(host: string): Imitation | undefined {
    const organisation = organisationOf(host);
    if (this.#guarded.has(organisation)) return undefined;
    const name = nameOf(organisation);
    // The same name under another ending is usually the same owner.
    for (const word of new Set([name, ...name.split('-')])) {
      if (word.length < LEAST_LENGTH_FOR_TYPO && /^[a-z]*$/.test(word)) continue;
      const original = this.#bySkeleton.get(skeletonOf(word));
      if (original && nameOf(original) !== word && !name.includes(nameOf(original)))
        return { original, isDouble: true };
    }
    for (const [own, original] of this.#ownByName) {
      if (own.length >= LEAST_LENGTH_FOR_TYPO && isOneEditApart(own, name)) return { original, isDouble: false };
    }
    return undefined;
  }
}

/** What a text looks like: texts that are easily taken for each other have the same skeleton. */
export function skeletonOf(text: string): string {
  const letters = Array.from(
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\p{M}\p{Cf}]/gu, ''),
  );
  const plain = letters.map((letter) => LETTER_FOR.get(letter) ?? letter).join('');
  return plain.replaceAll('rn', 'm').replaceAll('vv', 'w');
}

function nameOf(organisation: string): string {
  return domainToUnicode(organisation).split('.')[0] ?? '';
}

/** By one letter added, dropped or changed, or by two neighbours swapped. */
function isOneEditApart(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 1) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const restMatches = (skipInA: number, skipInB: number) => a.slice(at + skipInA) === b.slice(at + skipInB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && restMatches(2, 2);
  return isSwap || restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1);
}
