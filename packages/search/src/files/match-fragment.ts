/** Substring search from an index of words: the vocabulary says which tokens hold a fragment. */
import type { Field, Fragment } from '../filter.ts';
import type { Candidates } from '../indexer.ts';
import { columnOf } from '../message-text.ts';
import { foldText, PAUSE, tokensOf } from '../tokenize.ts';
import { CUT_TOKEN, type IndexFile, type Table } from './index-file.ts';
import { expressionOf, intersection, union } from './match-filter.ts';
import type { Places } from './roster.ts';

/** Beyond this many, further tokens would hardly narrow the candidates. */
const MAX_TOKENS = 12;
/** FTS5 keeps no more of a token than 32,768 bytes. */
const MAX_TOKEN_LENGTH = 8000;

type Source = [table: Table, field: Field];

export function matchFragment(file: IndexFile, fragment: Fragment): Candidates {
  const { roster } = file;
  const sources = sourcesOf(fragment);
  const tokens = tokensOf(fragment.text).filter((token) => token !== PAUSE);
  const folded = foldText(fragment.text);
  const headerName = fragment.field === 'header' ? fragment.name : columnOf(fragment.field) && fragment.field;

  const found: Places = new Uint8Array(roster.length).fill(1);
  const nameTokens = tokensOf(headerName ?? '').slice(0, MAX_TOKENS);
  for (const token of nameTokens) intersection(found, file.match('headers', [wholeToken('text', token)]));
  for (const [index, token] of tokens.slice(0, MAX_TOKENS).entries()) {
    // Only the first token can start in the middle of a word, and only if nothing is before it.
    const mayBeWithin = index === 0 && folded.startsWith(token);
    intersection(found, matchPiece(file, sources, token.slice(0, MAX_TOKEN_LENGTH), mayBeWithin));
  }

  const isOneToken = tokens[0] === folded && folded.length <= MAX_TOKEN_LENGTH;
  const isExact = headerName === undefined ? isOneToken || folded === '' : isOneToken && sources[0]?.[0] === 'words';
  const cut =
    headerName === undefined ? file.match('headers', [wholeToken('text', CUT_TOKEN)]) : new Uint8Array(roster.length);
  const keysOf = (places: number[]) => places.map((place) => roster.keyAt(place));
  if (!isExact) return { keys: [], unsure: keysOf(roster.living(union(found, cut))) };
  return { keys: keysOf(roster.living(found)), unsure: keysOf(roster.living(cut).filter((place) => !found[place])) };
}

function sourcesOf(fragment: Fragment): Source[] {
  const headers: Source = ['headers', 'text'];
  if (fragment.field === 'text') return [['words', 'text'], headers];
  const column = fragment.field === 'header' ? columnOf(fragment.name.toLowerCase()) : fragment.field;
  return [column ? ['words', column] : headers];
}

function matchPiece(file: IndexFile, sources: Source[], piece: string, mayBeWithin: boolean): Places {
  const places = new Uint8Array(file.roster.length);
  for (const [table, field] of sources) {
    const holders = mayBeWithin ? file.vocabulary.containing(table, piece) : [];
    const starting = expressionOf({ field, tokens: [piece], isPrefix: true });
    file.match(table, [starting, ...holders.map((token) => wholeToken(field, token))], places);
  }
  return places;
}

function wholeToken(field: Field, token: string): string {
  return expressionOf({ field, tokens: [token], isPrefix: false });
}
