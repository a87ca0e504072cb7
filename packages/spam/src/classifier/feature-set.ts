/** Collects the distinct features of one message as numbers. Text is hashed as it is read, without making strings. */

export const FEATURE_COUNT = 2 ** 20;
export const MAX_FEATURES = 8192;
const MAX_TEXT_LENGTH = 8192;
const FNV_PRIME = 16_777_619;
const SPACE = 0x20;
const ZERO = 0x30;
/** From here on, scripts are written without spaces, and each character counts as a word. */
const FIRST_IDEOGRAPH = 0x2e80;

/** A feature's number tells how much its kind counts: each band is a range of numbers. */
export interface Band {
  start: number;
  /** Brings a 32-bit hash down to the band's size. */
  shift: number;
}
export const WEAK: Band = { start: 0, shift: 13 };
export const PLAIN: Band = { start: 2 ** 19, shift: 14 };
export const STRONG: Band = { start: 2 ** 19 + 2 ** 18, shift: 14 };
const WORTH_BY_QUARTER = Float64Array.of(0.5, 0.5, 1, 3);

export function worthOf(feature: number): number {
  return WORTH_BY_QUARTER[feature >> 18] ?? 0;
}

/** For each ASCII character, what it counts as within a word, or 0 if it ends one. */
const IN_WORD = asciiTable((character) =>
  /[a-z\d$!%']/i.test(character) ? character.toLowerCase().replace(/\d/, '0') : '\0',
);
/** For each ASCII character, its kind: a small letter, a capital, a digit, or itself. */
const KIND = asciiTable((character) =>
  character.replace(/[a-z]/, 'a').replace(/[A-Z]/, 'A').replace(/\d/, '0').replace(/\s/, ' '),
);

export class FeatureSet {
  readonly #isHeld = new Uint8Array(FEATURE_COUNT / 8);
  readonly #features = new Int32Array(MAX_FEATURES);
  readonly #textBytes = Buffer.alloc(2 * (MAX_TEXT_LENGTH + 1));
  readonly #text = new Uint16Array(this.#textBytes.buffer);
  #size = 0;

  /** Hands over what was collected, and starts afresh. */
  take(): Int32Array {
    const features = this.#features.slice(0, this.#size);
    this.#isHeld.fill(0);
    this.#size = 0;
    return features;
  }

  add(hash: number, { start, shift } = PLAIN): void {
    const feature = start + (Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> shift);
    const held = this.#isHeld[feature >> 3] ?? 0;
    const bit = 1 << (feature & 7);
    if ((held & bit) !== 0 || this.#size === MAX_FEATURES) return;
    this.#isHeld[feature >> 3] = held | bit;
    this.#features[this.#size++] = feature;
  }

  /** Each word, without regard to case or to which digits it has. `place` keeps apart the words of different fields. */
  addWords(place: number, text: string, band = PLAIN, { withPairs = false } = {}): void {
    let word = 0;
    let previous = 0;
    const codes = this.#text;
    for (let at = 0, end = this.#load(text); at <= end; at++) {
      const code = codes[at] ?? 0;
      const letter = code < 128 ? (IN_WORD[code] ?? 0) : code;
      if (letter !== 0) word = mix(word, letter);
      if (word === 0 || (letter !== 0 && letter < FIRST_IDEOGRAPH)) continue;
      // One ideograph tells little but the language, and a text's hundreds of them would outvote all else.
      if (letter === 0 || !withPairs) this.add(word ^ place, letter === 0 ? band : WEAK);
      if (withPairs) this.add(mix(mix(place, previous), word), WEAK);
      previous = word;
      word = 0;
    }
  }

  /** The form of each stretch between spaces: `$0,0.0!` for a price, `A-Aa` for a name. */
  addShapes(place: number, text: string): void {
    let shape = place;
    let last = SPACE;
    const codes = this.#text;
    for (let at = 0, end = this.#load(text); at <= end; at++) {
      const kind = kindOf(codes[at] ?? 0);
      if (kind === last) continue;
      last = kind;
      shape = mix(shape, kind);
      if (kind !== SPACE) continue;
      this.add(shape);
      shape = place;
    }
  }

  /** The form of the text's opening as a whole, which tells what program wrote it. */
  addShape(place: number, text: string): void {
    let shape = ~place;
    let last = SPACE;
    const codes = this.#text;
    for (let at = 0, end = this.#load(text, 60); at < end; at++) {
      const kind = kindOf(codes[at] ?? 0);
      if (kind !== last) shape = mix(shape, kind);
      last = kind;
    }
    this.add(shape);
  }

  /** Each run of four characters, which survives odd spelling. */
  addRuns(place: number, text: string): void {
    let run = 0;
    const codes = this.#text;
    for (let at = 0, end = this.#load(text); at < end; at++) {
      const code = codes[at] ?? 0;
      run = (run << 8) ^ (kindOf(code) === ZERO ? ZERO : code);
      this.add(Math.imul(run, 0x85ebca6b) ^ place);
    }
  }

  /** Copies the text, with a space after it, to where it is read faster than in a string. Returns its length. */
  #load(text: string, maxLength = MAX_TEXT_LENGTH): number {
    const length = this.#textBytes.write(text, 0, 2 * maxLength, 'utf16le') / 2;
    this.#text[length] = SPACE;
    return length;
  }
}

export function hashText(text: string): number {
  let hash = 7;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

export function mix(hash: number, value: number): number {
  return (Math.imul(hash ^ value, FNV_PRIME) + 1) | 0;
}

function kindOf(code: number): number {
  return code < 128 ? (KIND[code] ?? 0) : 128;
}

function asciiTable(map: (character: string) => string): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => map(String.fromCharCode(code)).charCodeAt(0));
}
