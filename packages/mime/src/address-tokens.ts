/** Splits an address field into its lexical pieces (RFC 5322 section 3.2), before anything in it is decoded. */
import { readComment, readQuoted, unfold } from './lexical.ts';

export interface Token {
  kind: 'word' | 'quoted' | 'comment' | 'angle' | ',' | ':' | ';';
  /** Without its quotes or brackets. */
  text: string;
  followsSpace: boolean;
}

/** An encoded word stays whole even with a comma in it, and so does a domain literal with its colons. */
const WORD = /=\?[\w*-]{1,40}\?[bq]\?[^?<>]*\?=|\[[\w.:]{1,60}\]|.[^\s"(<>,:;[=]*/isy;
const ANGLE = /<+([^<>]*)>?/y;

export function addressTokens(value: string): Token[] {
  const field = unfold(value);
  const tokens: Token[] = [];
  const leftOpen = new Set<string>(); // A quote or bracket that never closes must not swallow the address.
  let followsSpace = false;

  let at = 0;
  const take = (kind: Token['kind'], text: string, end: number) => {
    tokens.push({ kind, text, followsSpace });
    followsSpace = kind === 'comment';
    at = end;
  };

  while (at < field.length) {
    const character = field.charAt(at);
    if (character === ' ' || character === '\t' || character === '>') {
      followsSpace = true;
      at++;
    } else if (character === ',' || character === ':' || character === ';') {
      take(character, character, at + 1);
    } else if (leftOpen.has(character)) {
      at++;
    } else if (character === '"' || character === '(') {
      const { text, end, isClosed } = character === '"' ? readQuoted(field, at) : readComment(field, at);
      if (isClosed) take(character === '"' ? 'quoted' : 'comment', text, end);
      else leftOpen.add(character);
    } else {
      const pattern = character === '<' ? ANGLE : WORD;
      pattern.lastIndex = at;
      const [whole = character, inner] = pattern.exec(field) ?? [];
      take(inner === undefined ? 'word' : 'angle', inner ?? whole, at + whole.length);
    }
  }
  return tokens;
}
