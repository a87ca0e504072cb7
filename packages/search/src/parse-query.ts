/** The language of a search box, as docs/search.md describes it. `OR` binds tighter than the space between terms. */
import { PosternError } from '@postern/platform';
import type { Field, SearchFilter } from './filter.ts';
import { allOf, matchQuoted, matchWord } from './match-words.ts';
import { isOperator, type QueryContext, readOperator, TEXT_OPERATORS } from './operators.ts';

const MAX_LENGTH = 4000;
const MAX_DEPTH = 20;
const MAX_TERMS = 200;

const SPACE = /\s*/y;
const OR = /OR(?=[\s("]|$)|\|(?=\s)/y;
const AND = /AND(?=[\s("]|$)/y;
const NOT = /-(?=[^\s)-])|NOT(?=[\s("])/y;
const OPERATOR = /[a-z_]+:/iy;
const QUOTE = /["“”„]/y;
const QUOTED = /(?:\\.|[^"“”\\])*/sy;
const WORD = /[^\s()"“”„]+/y;

/** Trash and Junk are left out unless the query says where to look. Throws `badQuery`, naming the place. */
export function parseQuery(query: string, context: QueryContext): SearchFilter {
  if (query.length > MAX_LENGTH) throw new PosternError('badQuery', `A query can have ${MAX_LENGTH} characters.`);
  const parser = new Parser(query, context);
  const filter = parser.readQuery();
  if (parser.namesPlace) return filter;
  const mailboxIds = context.mailboxes.filter(({ role }) => role === 'trash' || role === 'junk').map(({ id }) => id);
  return { kind: 'and', operands: [filter, { kind: 'inMailboxOtherThan', mailboxIds }] };
}

/** What encloses a term, as in `-from:(ann OR bob)`. */
interface Scope {
  operator: string;
  depth: number;
  isNegated: boolean;
}

class Parser {
  namesPlace = false;
  readonly #query: string;
  readonly #context: QueryContext;
  #at = 0;
  #terms = 0;

  constructor(query: string, context: QueryContext) {
    this.#query = query;
    this.#context = context;
  }

  readQuery(): SearchFilter {
    const terms = this.#readTerms({ operator: 'text', depth: 0, isNegated: false });
    if (this.#at < this.#query.length) throw this.#fault(this.#at, 'this bracket was never opened');
    return allOf(terms);
  }

  #readTerms(scope: Scope): SearchFilter[] {
    const terms: SearchFilter[] = [];
    while (!this.#isAtEnd()) {
      if (terms.length > 0 && this.#take(AND)) this.#expectTerm('AND');
      const operands = [this.#readTerm(scope)];
      while (!this.#isAtEnd() && this.#take(OR)) {
        this.#expectTerm('OR');
        operands.push(this.#readTerm(scope));
      }
      terms.push(...(operands.length > 1 ? [{ kind: 'or' as const, operands }] : operands));
    }
    return terms;
  }

  #readTerm(outer: Scope): SearchFilter {
    const start = this.#at;
    const scope = { ...outer, depth: outer.depth + 1 };
    if (scope.depth > MAX_DEPTH) throw this.#fault(start, `a query can nest ${MAX_DEPTH} deep`);
    if (++this.#terms > MAX_TERMS) throw this.#fault(start, `a query can have ${MAX_TERMS} terms`);
    if (this.#take(OR)) throw this.#fault(start, 'OR needs a term on each side');

    if (this.#take(NOT)) {
      this.#expectTerm('NOT');
      return { kind: 'not', operand: this.#readTerm({ ...scope, isNegated: !scope.isNegated }) };
    }
    if (this.#take(/\(/y)) {
      const terms = this.#readTerms(scope);
      if (!this.#take(/\)/y)) throw this.#fault(start, 'this bracket is never closed');
      if (terms.length === 0) throw this.#fault(start, 'these brackets are empty');
      return allOf(terms);
    }

    // Any other word with a colon, such as "Re:" or a URL, is text.
    const operator = this.#take(OPERATOR)?.slice(0, -1).toLowerCase();
    if (operator !== undefined && isOperator(operator)) {
      this.#expectTerm(`${operator}:`);
      return this.#readTerm({ ...scope, operator });
    }
    this.#at = start;
    return this.#readValue(scope);
  }

  #readValue({ operator, isNegated }: Scope): SearchFilter {
    const start = this.#at;
    const isQuoted = this.#take(QUOTE) !== undefined;
    const value = (isQuoted ? this.#take(QUOTED)?.replace(/\\(.)/gs, '$1') : this.#take(WORD)) ?? '';
    if (isQuoted && !this.#take(QUOTE)) throw this.#fault(start, 'this quote is never closed');

    const field: Field | undefined = operator === 'text' ? operator : TEXT_OPERATORS.find((name) => name === operator);
    if (field) return isQuoted ? matchQuoted(field, value) : matchWord(field, value);

    const reading = readOperator(operator, value, this.#context);
    if (typeof reading === 'string') throw this.#fault(start, reading);
    // A label such as UNREAD is a state, and no place.
    const isPlace = (operator === 'in' || operator === 'label') && 'operands' in reading;
    this.namesPlace ||= isPlace && !isNegated;
    return reading;
  }

  #expectTerm(after: string): void {
    const start = this.#at - after.length;
    if (this.#isAtEnd()) throw this.#fault(Math.max(0, start), `something must follow ${after}`);
  }

  /** Passes over white space, and tells whether the query or a bracket ends here. */
  #isAtEnd(): boolean {
    this.#take(SPACE);
    return this.#at === this.#query.length || this.#query[this.#at] === ')';
  }

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#query)?.[0];
    this.#at += text?.length ?? 0;
    return text;
  }

  #fault(at: number, reason: string): PosternError {
    const place = this.#query.slice(at, at + 24).toWellFormed();
    return new PosternError('badQuery', `At character ${at + 1} of the query, near «${place}»: ${reason}.`);
  }
}
