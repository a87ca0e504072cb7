/** The grammar of RFC 5228 §8.2, which knows no command by name. */
import { SIEVE_LIMITS, SieveError } from './limits.ts';
import { type Token, tokenize } from './tokenize.ts';

export type Argument =
  | { kind: 'tag'; name: string }
  | { kind: 'number'; value: number }
  | { kind: 'strings'; values: string[]; isList: boolean };

/** A command or a test. */
export interface Node {
  name: string;
  line: number;
  args: Argument[];
  tests: Node[];
  hasTestList: boolean;
  block?: Node[];
}

const UNITS: Record<string, number> = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

export function parseScript(source: string): Node[] {
  const parser = new Parser(tokenize(source));
  const commands = parser.commands(0);
  parser.expect('end', 'a command');
  return commands;
}

class Parser {
  readonly #tokens: Token[];
  #at = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  commands(depth: number): Node[] {
    const commands: Node[] = [];
    while (this.#next.kind === 'identifier') {
      const command = this.#node(depth);
      if (this.#skip('{')) {
        command.block = this.commands(depth + 1);
        this.#expectMark('}');
      } else {
        this.#expectMark(';');
      }
      commands.push(command);
    }
    return commands;
  }

  expect(kind: Token['kind'], wanted: string): Token {
    const token = this.#next;
    if (token.kind !== kind) throw this.#unexpected(wanted);
    this.#at++;
    return token;
  }

  get #next(): Token {
    return this.#tokens[this.#at] ?? { kind: 'end', text: '', line: 0 };
  }

  #node(depth: number): Node {
    const { text: name, line } = this.expect('identifier', 'a test');
    if (depth > SIEVE_LIMITS.nesting) throw new SieveError(`Nesting is limited to ${SIEVE_LIMITS.nesting}.`, line);
    const args: Argument[] = [];
    for (let argument = this.#argument(); argument; argument = this.#argument()) args.push(argument);

    if (this.#skip('('))
      return { name, line, args, tests: this.#list(')', () => this.#node(depth + 1)), hasTestList: true };
    const tests = this.#next.kind === 'identifier' ? [this.#node(depth + 1)] : [];
    return { name, line, args, tests, hasTestList: false };
  }

  #argument(): Argument | undefined {
    const string = () => this.expect('string', 'a string').text;
    if (this.#skip('[')) return { kind: 'strings', values: this.#list(']', string), isList: true };
    const { kind, text } = this.#next;
    if (kind === 'string') return { kind: 'strings', values: [string()], isList: false };
    if (kind !== 'tag' && kind !== 'number') return undefined;
    this.#at++;
    if (kind === 'tag') return { kind, name: text };
    return { kind, value: Number.parseInt(text, 10) * (UNITS[text.slice(-1)] ?? 1) };
  }

  #list<Item>(closing: string, item: () => Item): Item[] {
    const items = [item()];
    while (this.#skip(',')) items.push(item());
    this.#expectMark(closing);
    return items;
  }

  #skip(mark: string): boolean {
    const isThere = this.#next.kind === 'mark' && this.#next.text === mark;
    if (isThere) this.#at++;
    return isThere;
  }

  #expectMark(mark: string): void {
    if (!this.#skip(mark)) throw this.#unexpected(`"${mark}"`);
  }

  #unexpected(wanted: string): SieveError {
    const { kind, text, line } = this.#next;
    const found = kind === 'end' ? 'the end of the script' : JSON.stringify(text.slice(0, 40));
    return new SieveError(`Expected ${wanted}, but found ${found}.`, line);
  }
}
