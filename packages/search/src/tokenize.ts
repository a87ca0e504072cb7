/**
 * What counts as the same word. Messages and queries pass through the same functions, and a change to them needs a new
 * `INDEX_FORMAT`. ASCII costs nothing here: FTS5's `ascii` tokenizer folds its case and splits at its punctuation.
 */

/** Runs are bounded, because normalising a run of combining marks takes quadratic time. */
const NON_ASCII = /[\x80-\uffff]{1,500}[\udc00-\udfff]?/g;
const TOKEN = /[a-z0-9\x80-\uffff]+/g;

/** Accents of Latin, Greek and Cyrillic, and the vowel signs that Hebrew and Arabic mostly leave out. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]|\u0640|\p{DI}/gu;

/** Nobody types these, and Unicode would make them part of the word, or a word of their own. */
const LEGAL_SIGNS = /[™℠®©]/g;

/** Letters that people swap for others, and that Unicode does not decompose. */
const SPELLINGS = new Map(
  Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ', ى: 'ي', ی: 'ي', ک: 'ك', ة: 'ه' }),
);
const RESPELT = new RegExp(`[${[...SPELLINGS.keys()].join('')}]`, 'g');

/**
 * Scripts that put no space between words, or, like Korean, none before a particle. Each character is a token and a
 * word is a phrase, which finds words of any length without a dictionary.
 */
const UNSPACED = String.raw`[[\p{L}\p{M}\p{N}]&&[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]]`;
const SINGLE = String.raw`[${UNSPACED}\p{Extended_Pictographic}]`;
const SEPARATOR = String.raw`[^\p{L}\p{M}\p{N}\p{Extended_Pictographic}]`;

const HAS_UNSPACED = new RegExp(UNSPACED, 'v');
const SINGLES = new RegExp(SINGLE, 'gv');
const SEPARATORS = new RegExp(`${SEPARATOR}+`, 'gv');
const PAUSES = new RegExp(`(${UNSPACED})(${SEPARATOR}{1,200})(?=${UNSPACED})`, 'gv');
const WORDS = new RegExp(String.raw`${SINGLE}\p{M}*|[[\p{L}\p{M}\p{N}\p{DI}]--${SINGLE}]+`, 'gv');

/** The token that stands where unspaced text has a space or punctuation, so that no word is found across one. */
export const PAUSE = 'ǁ';

/** Text without the differences that a search ignores: case, accents, width and composition. */
export function foldText(text: string): string {
  return text.replace(NON_ASCII, foldRun).toLowerCase();
}

/** Text as FTS5 is to be given it. */
export function separateTokens(text: string): string {
  if (Buffer.byteLength(text) === text.length) return text;
  const folded = text.replace(LEGAL_SIGNS, ' ').replace(NON_ASCII, foldRun);
  const paused = HAS_UNSPACED.test(folded) ? folded.replace(PAUSES, markPause) : folded;
  return paused.replace(NON_ASCII, (run) => run.replace(SEPARATORS, ' ').replace(SINGLES, ' $& '));
}

export function tokensOf(text: string): string[] {
  return splitTokens(separateTokens(text));
}

/** What FTS5 makes of the result of `separateTokens`. */
export function splitTokens(separated: string): string[] {
  return separated.toLowerCase().match(TOKEN) ?? [];
}

export interface PlacedToken {
  token: string;
  start: number;
  end: number;
}

/** The tokens, without pauses, and where each is in the text as it was written. Slower than `tokensOf`. */
export function* placeTokens(text: string): Generator<PlacedToken> {
  for (const { 0: word, index: start } of text.matchAll(WORDS)) {
    for (const token of tokensOf(word)) yield { token, start, end: start + word.length };
  }
}

function foldRun(run: string): string {
  const plain = run.normalize('NFKD').toLowerCase().replace(OPTIONAL_MARKS, '');
  return plain.replace(RESPELT, (letter) => SPELLINGS.get(letter) ?? letter).normalize('NFC');
}

/** Mail is wrapped wherever a line is full, so one line ending is no pause, except in Korean, which wraps at spaces. */
function markPause(whole: string, before: string, gap: string): string {
  return gap === '\n' && !/\p{sc=Hangul}/u.test(before) ? whole : `${before} ${PAUSE} `;
}
