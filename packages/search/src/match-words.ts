/** From what a person typed to phrases. Only tokens go on from here, so nothing typed can reach FTS5 as syntax. */
import { COLUMNS, type Field, type Phrase, type SearchFilter } from './filter.ts';
import { tokensOf } from './tokenize.ts';

/** A shorter start would match most of a mailbox. */
const MIN_PREFIX = 3;

/** Arabic joins the article, and prepositions before it, to the word. */
const ARABIC_ARTICLES = ['', 'ال', 'وال', 'بال', 'كال', 'فال', 'لل'];

/** An apostrophe within or after a word is no quote. */
const TERMS = /["“”„]((?:\\.|[^"“”„\\])*)["“”]|'((?:\\.|[^'\\])*)'(?!\S)|\S+/gs;

/** JMAP's text conditions (RFC 8621 §4.4.1): every word and quoted phrase must be present. */
export function matchText(field: Field, text: string): SearchFilter {
  const terms = [...text.matchAll(TERMS)].map(([word, double, single]) => {
    const quoted = double ?? single;
    return quoted === undefined ? matchWord(field, word) : matchQuoted(field, quoted);
  });
  return allOf(terms);
}

/** Punctuation that stands alone is passed over, unless it is all that was typed. */
export function allOf(terms: SearchFilter[]): SearchFilter {
  const meaningful = terms.filter((term) => term.kind !== 'phrase' || term.tokens.length > 0);
  return { kind: 'and', operands: meaningful.length > 0 ? meaningful : terms };
}

/** A word matches the start of a word. One with punctuation in it, such as an address, is a phrase of its pieces. */
export function matchWord(field: Field, word: string): SearchFilter {
  const phrase = matchQuoted(field, word);
  const last = phrase.tokens.at(-1) ?? '';
  phrase.isPrefix = last.length >= MIN_PREFIX;
  const stem = last.replace(/^ال(?=.{3})/, '');
  if (phrase.tokens.length > 1 || !/^(?!ال)\p{sc=Arabic}{2}/u.test(stem)) return phrase;
  return { kind: 'or', operands: ARABIC_ARTICLES.map((article) => ({ ...phrase, tokens: [article + stem] })) };
}

export function matchQuoted(field: Field, text: string): Phrase {
  return { kind: 'phrase', field, tokens: tokensOf(text), isPrefix: false };
}

/** JMAP's `header` condition. A header that has a column is searched by words like the condition of its name. */
export function matchHeader(name: string, text = ''): SearchFilter {
  const key = name.toLowerCase();
  const column = COLUMNS.find((each) => each === key && each !== 'body' && each !== 'list' && each !== 'filename');
  if (column && text.trim() !== '') return matchText(column, text);
  return { kind: 'contains', fragment: { field: 'header', name: key, text: text.trim() } };
}
