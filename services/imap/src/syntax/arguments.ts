/** Reads the elements of RFC 9051 §9 from the bytes of one command. Whatever does not fit throws `Bad`. */
import { Bad } from '../errors.ts';

const ATOM = characters(/(?![(){%*"\\\]])[!-~]/);
// Clients do send UTF-8 without quotes.
const ASTRING = characters(/(?![(){%*"\\])[!-~\x80-\xff]/);
const PATTERN = characters(/(?![(){"\\])[!-~\x80-\xff]/);
const WORD = characters(/[\w.=+-]/);
const DIGIT = characters(/\d/);
const SET = characters(/[\d:,*$]/);

const [NUL, LF, CR, QUOTE, BACKSLASH] = [0x00, 0x0a, 0x0d, 0x22, 0x5c];
export const MAX_UID = 2 ** 32 - 1;

export class Arguments {
  readonly #bytes: Buffer;
  #at: number;

  constructor(bytes: Buffer, start = 0) {
    this.#bytes = bytes;
    this.#at = start;
  }

  /** The next character, or none at the end. */
  get next(): string {
    return this.#at < this.#bytes.length ? String.fromCharCode(this.#bytes[this.#at] ?? 0) : '';
  }

  /** Whether `text`, given in upper case, comes next. */
  sees(text: string): boolean {
    return this.#bytes.toString('latin1', this.#at, this.#at + text.length).toUpperCase() === text;
  }

  /** Passes over `text` if it comes next. */
  take(text: string): boolean {
    const isNext = text.length === 1 ? this.next === text : this.sees(text);
    if (isNext) this.#at += text.length;
    return isNext;
  }

  expect(text: string): this {
    if (!this.take(text)) throw new Bad(`Expected ${text === ' ' ? 'a space and more arguments' : `"${text}"`}.`);
    return this;
  }

  space(): this {
    return this.expect(' ');
  }

  /** Passes over the space before another argument, if there is one. Some clients end a command with a space. */
  more(): boolean {
    return this.take(' ') && this.next !== '\r' && this.next !== '\n';
  }

  end(): void {
    while (this.take(' '));
    this.take('\r');
    if (!this.take('\n') || this.next !== '') throw new Bad('There is more here than the command takes.');
  }

  /** A name in the protocol, in upper case. */
  word(): string {
    return this.#run(WORD, 'a keyword').toString('latin1').toUpperCase();
  }

  /** One of these names. */
  oneOf<Name extends string>(names: readonly Name[]): Name {
    const word = this.word();
    const name = names.find((each) => each === word);
    if (name === undefined) throw new Bad(`Expected one of ${names.join(', ')}.`);
    return name;
  }

  atom(): string {
    return this.#run(ATOM, 'an atom').toString('latin1');
  }

  number(min = 0, max = MAX_UID): number {
    const value = Number(this.#run(DIGIT, 'a number').toString('latin1'));
    if (value < min || value > max) throw new Bad('A number is out of range.');
    return value;
  }

  /** A size or a modseq. No real one is too large for a double, so larger ones are all alike. */
  number63(min = 0): number {
    return Math.min(this.number(min, 2 ** 64), Number.MAX_SAFE_INTEGER);
  }

  /** The characters that a sequence set may have. */
  setText(): string {
    return this.#run(SET, 'a sequence set').toString('latin1');
  }

  astring(): Buffer {
    return this.#seesString() ? this.string() : this.#run(ASTRING, 'a string');
  }

  pattern(): Buffer {
    return this.#seesString() ? this.string() : this.#run(PATTERN, 'a pattern');
  }

  string(): Buffer {
    const bytes = this.next === '{' ? this.literal() : this.#quoted();
    if (bytes.includes(NUL)) throw new Bad('A string cannot hold NUL.');
    return bytes;
  }

  literal(): Buffer {
    const size = this.expect('{').number63();
    this.take('+');
    this.expect('}').take('\r');
    if (!this.take('\n') || this.#at + size > this.#bytes.length) throw new Bad('A literal must begin a new line.');
    return this.#bytes.subarray(this.#at, (this.#at += size));
  }

  /** Items in parentheses, of which there may be none. */
  list<Item>(item: () => Item, max = Infinity): Item[] {
    const items: Item[] = [];
    this.expect('(');
    while (!this.take(')')) {
      if (items.length > 0) this.space();
      if (items.push(item()) > max) throw new Bad(`[LIMIT] This list may have ${max} items.`);
    }
    return items;
  }

  filledList<Item>(item: () => Item, max = Infinity): Item[] {
    const items = this.list(item, max);
    if (items.length === 0) throw new Bad('This list cannot be empty.');
    return items;
  }

  #seesString(): boolean {
    return this.next === '"' || this.next === '{';
  }

  #quoted(): Buffer {
    const start = this.expect('"').#at;
    for (let byte = this.#bytes[this.#at]; byte !== QUOTE; byte = this.#bytes[++this.#at]) {
      if (byte === BACKSLASH) byte = this.#bytes[++this.#at];
      if (byte === undefined || byte === CR || byte === LF) throw new Bad('A quoted string is not closed.');
    }
    const text = this.#bytes.toString('latin1', start, this.#at++);
    return Buffer.from(text.replace(/\\(["\\])/g, '$1'), 'latin1');
  }

  #run(allowed: boolean[], what: string): Buffer {
    const start = this.#at;
    while (allowed[this.#bytes[this.#at] ?? NUL]) this.#at++;
    if (this.#at === start) throw new Bad(`Expected ${what}.`);
    return this.#bytes.subarray(start, this.#at);
  }
}

function characters(pattern: RegExp): boolean[] {
  return Array.from({ length: 256 }, (_, byte) => pattern.test(String.fromCharCode(byte)));
}
