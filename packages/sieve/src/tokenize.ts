/** The tokens of RFC 5228 §8.1. Lines may end in CRLF or LF; within strings they become CRLF. */
import { SieveError } from './limits.ts';

export interface Token {
  kind: 'identifier' | 'tag' | 'number' | 'string' | 'mark' | 'end';
  /** Identifiers and tags in lower case, tags without their colon, and strings without their quoting. */
  text: string;
  line: number;
}

type Read = (match: RegExpExecArray) => Omit<Token, 'line'> | null;

const RULES: [RegExp, Read][] = [
  [/\s+|#[^\n]*|\/\*.*?\*\//sy, () => null],
  [/text:[ \t]*(?:#[^\n]*)?\n(|.*?\n)\.(?:\n|$)/isy, ([, lines = '']) => string(lines.replace(/^\.(?=\.)/gm, ''))],
  [/"([^"\\]*(?:\\.[^"\\]*)*)"/sy, ([, quoted = '']) => string(quoted.replace(/\\(.)/gs, '$1'))],
  [/(?!text:)[a-z_]\w*/iy, ([name]) => ({ kind: 'identifier', text: name.toLowerCase() })],
  [/:([a-z_]\w*)/iy, ([, name = '']) => ({ kind: 'tag', text: name.toLowerCase() })],
  [/\d+[kmg]?/iy, ([text]) => ({ kind: 'number', text: text.toLowerCase() })],
  [/[[\](){},;]/y, ([text]) => ({ kind: 'mark', text })],
];

export function tokenize(script: string): Token[] {
  const source = script.replaceAll('\r\n', '\n');
  const tokens: Token[] = [];
  let line = 1;
  for (let at = 0; at < source.length;) {
    const [match, read] = matchAt(source, at, line);
    const token = read(match);
    if (token) tokens.push({ ...token, line });
    line += match[0].split('\n').length - 1;
    at += match[0].length;
  }
  return [...tokens, { kind: 'end', text: '', line }];
}

function matchAt(source: string, at: number, line: number): [RegExpExecArray, Read] {
  for (const [pattern, read] of RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    if (match) return [match, read];
  }
  const rest = source.slice(at, at + 5).toLowerCase();
  if (rest.startsWith('"')) throw new SieveError('A string has no closing quote.', line);
  if (rest.startsWith('/*')) throw new SieveError('A comment has no closing */.', line);
  if (rest === 'text:') throw new SieveError('Text starts on the line after "text:" and ends with a lone dot.', line);
  throw new SieveError(`${JSON.stringify(Array.from(rest)[0])} cannot stand here.`, line);
}

function string(text: string): Omit<Token, 'line'> {
  return { kind: 'string', text: text.replaceAll('\n', '\r\n') };
}
