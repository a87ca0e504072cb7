/** The arguments of SEARCH (RFC 9051 §6.4.4, RFC 7162 §3.1.5, RFC 8474 §6), and of SORT and THREAD (RFC 5256). */
import { DAY_MS } from '@postern/platform';
import type { Fragment } from '@postern/search';
import { Bad, No } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Arguments } from './arguments.ts';
import { parseDate } from './dates.ts';
import { parseSequenceSet, type SequenceSet } from './sequence-set.ts';

export type SearchKey =
  | { kind: 'and' | 'or'; keys: SearchKey[] }
  | { kind: 'not'; key: SearchKey }
  | { kind: 'sequence' | 'uid'; set: SequenceSet }
  | { kind: 'keyword'; keyword: string }
  | { kind: 'deleted' | 'recent' }
  /** `from` is included, and `to` is not. */
  | { kind: 'receivedAt' | 'sentOn' | 'size' | 'modseq'; from: number; to: number }
  | { kind: 'emailId' | 'threadId'; id: string }
  | { kind: 'fragment'; fragment: Fragment };

export interface Criteria {
  key: SearchKey;
  hasModseq: boolean;
}

const RETURNS = ['MIN', 'MAX', 'ALL', 'COUNT', 'SAVE'] as const;
const TEXT_FIELDS = ['text', 'body', 'subject', 'from', 'to', 'cc', 'bcc'] as const;
const SORT_FIELDS = ['ARRIVAL', 'CC', 'DATE', 'FROM', 'SIZE', 'SUBJECT', 'TO'] as const;

export type SearchReturn = (typeof RETURNS)[number];
export interface SortKey {
  field: (typeof SORT_FIELDS)[number];
  isReversed: boolean;
}

const not = (key: SearchKey): SearchKey => ({ kind: 'not', key });
const keyword = (name: string): SearchKey => ({ kind: 'keyword', keyword: `$${name.toLowerCase()}` });
const PLAIN_KEYS = new Map<string, SearchKey>([
  ['ALL', { kind: 'and', keys: [] }],
  ['DELETED', { kind: 'deleted' }],
  ['UNDELETED', not({ kind: 'deleted' })],
  ['RECENT', { kind: 'recent' }],
  ['OLD', not({ kind: 'recent' })],
  ['NEW', { kind: 'and', keys: [{ kind: 'recent' }, not(keyword('seen'))] }],
  ...['ANSWERED', 'DRAFT', 'FLAGGED', 'SEEN'].flatMap((name): [string, SearchKey][] => [
    [name, keyword(name)],
    [`UN${name}`, not(keyword(name))],
  ]),
]);

export function parseSearch(args: Arguments): Criteria & { returns: SearchReturn[] | undefined } {
  const returns = args.space().take('RETURN ') ? args.list(() => args.oneOf(RETURNS)) : undefined;
  if (returns) args.space();
  return { returns, ...(args.take('CHARSET ') ? parseWithCharset(args) : new KeyParser(args, 'utf-8').criteria()) };
}

export function parseSort(args: Arguments): Criteria & { order: SortKey[] } {
  const sortKey = () => ({ isReversed: args.take('REVERSE '), field: args.oneOf(SORT_FIELDS) });
  return { order: args.space().filledList(sortKey, LIMITS.sortKeys), ...parseWithCharset(args.space()) };
}

export function parseThread(args: Arguments) {
  return { algorithm: args.space().oneOf(['REFERENCES', 'ORDEREDSUBJECT']), ...parseWithCharset(args.space()) };
}

function parseWithCharset(args: Arguments): Criteria {
  const charset = args.astring().toString('latin1');
  // Clients that say US-ASCII and send more mean UTF-8.
  return new KeyParser(args.space(), /^us-ascii$/i.test(charset) ? 'utf-8' : charset).criteria();
}

class KeyParser {
  readonly #args: Arguments;
  readonly #decoder: InstanceType<typeof TextDecoder>;
  #keys = 0;
  #hasModseq = false;

  constructor(args: Arguments, charset: string) {
    this.#args = args;
    try {
      this.#decoder = new TextDecoder(charset);
    } catch {
      throw new No('BADCHARSET (UTF-8 US-ASCII)', 'The charset is not known.');
    }
  }

  criteria(): Criteria {
    const keys = [this.#key(0)];
    while (this.#args.more()) keys.push(this.#key(0));
    return { key: { kind: 'and', keys }, hasModseq: this.#hasModseq };
  }

  #key(depth: number): SearchKey {
    const args = this.#args;
    if (depth > LIMITS.searchDepth) throw new Bad(`[LIMIT] Search keys may nest ${LIMITS.searchDepth} deep.`);
    if (++this.#keys > LIMITS.searchKeys) throw new Bad(`[LIMIT] A search may have ${LIMITS.searchKeys} keys.`);
    if (args.next === '(') return { kind: 'and', keys: args.filledList(() => this.#key(depth + 1)) };
    if (/[\d*$]/.test(args.next)) return { kind: 'sequence', set: parseSequenceSet(args) };

    const name = args.word();
    return PLAIN_KEYS.get(name) ?? this.#keyWithArguments(name, depth);
  }

  #keyWithArguments(name: string, depth: number): SearchKey {
    const args = this.#args;
    const operand = () => (args.space(), this.#key(depth + 1));
    const text = () => this.#decoder.decode(args.space().astring());
    const field = TEXT_FIELDS.find((each) => each === name.toLowerCase());
    if (field) return { kind: 'fragment', fragment: { field, text: text() } };

    switch (name) {
      case 'NOT':
        return not(operand());
      case 'OR':
        return { kind: 'or', keys: [operand(), operand()] };
      case 'UID':
        return { kind: 'uid', set: parseSequenceSet(args.space()) };
      case 'KEYWORD':
        return { kind: 'keyword', keyword: args.space().atom().toLowerCase() };
      case 'UNKEYWORD':
        return not(this.#keyWithArguments('KEYWORD', depth));
      case 'HEADER':
        return { kind: 'fragment', fragment: { field: 'header', name: text().toLowerCase(), text: text() } };
      case 'BEFORE':
      case 'ON':
      case 'SINCE':
        return { kind: 'receivedAt', ...period(name, parseDate(args.space())) };
      case 'SENTBEFORE':
      case 'SENTON':
      case 'SENTSINCE':
        return { kind: 'sentOn', ...period(name, parseDate(args.space())) };
      case 'LARGER':
        return { kind: 'size', from: args.space().number63() + 1, to: Infinity };
      case 'SMALLER':
        return { kind: 'size', from: 0, to: args.space().number63() };
      case 'EMAILID':
        return { kind: 'emailId', id: args.space().atom() };
      case 'THREADID':
        return { kind: 'threadId', id: args.space().atom() };
      case 'MODSEQ':
        return this.#modseq();
      default:
        throw new Bad('There is no such search key.');
    }
  }

  /** A message has one modseq for all its flags, so the flag that may be named is passed over. */
  #modseq(): SearchKey {
    const args = this.#args.space();
    if (args.next === '"') {
      args.string();
      args.space().oneOf(['PRIV', 'SHARED', 'ALL']);
      args.space();
    }
    this.#hasModseq = true;
    return { kind: 'modseq', from: args.number63(), to: Infinity };
  }
}

function period(name: string, day: number): { from: number; to: number } {
  if (name.endsWith('BEFORE')) return { from: -Infinity, to: day };
  return { from: day, to: name.endsWith('SINCE') ? Infinity : day + DAY_MS };
}
