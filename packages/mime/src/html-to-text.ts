/**
 * The words that a reader of an HTML body sees, for previews and search: entities decoded, a line for each block.
 * It uses the tokenizer alone, since the parser's stack of open elements takes quadratic time on deep nesting.
 */
import { Tokenizer } from 'htmlparser2';

interface Options {
  /** Stop once about this many characters are found. */
  maxLength?: number;
  /** Leave out `blockquote` elements. */
  skipsQuotes?: boolean;
}

const UNSHOWN = new Set(['script', 'style', 'title']);
const CELLS = new Set(['td', 'th']);
const BLOCKS = new Set(
  `address article aside blockquote br caption center dd div dl dt fieldset figcaption figure footer form h1 h2 h3 h4
  h5 h6 header hr li main nav ol option p pre section table tr ul`.split(/\s+/),
);

/** Newsletters pad their first line with these, to keep the rest out of a preview. */
const PADDING = /[\u00ad\u200b\ufeff]|\u034f|(?<=\s)[\u200c\u200d]+/g;

/** Padding too, except within a word, where Persian and emoji need it. */
const LEADING_JOINERS = /^[\u200c\u200d]+/;

export function htmlToText(html: string, { maxLength = Infinity, skipsQuotes = false }: Options = {}): string {
  const pieces: string[] = [];
  let length = 0;
  let gap = '';
  let unshown: string | null = null;
  let quoteDepth = 0;

  const addText = (text: string) => {
    if (unshown || quoteDepth > 0) return;
    const startsWord = gap !== '' || length === 0;
    const shown = (startsWord ? text.replace(LEADING_JOINERS, '') : text).replace(PADDING, '');
    const spaced = shown.replace(/\s{2,}|[^\S ]/g, ' ');
    const words = spaced.trim();
    if (spaced.startsWith(' ')) gap ||= ' ';
    if (words === '') return;

    const piece = length > 0 ? gap + words : words;
    pieces.push(piece);
    length += piece.length;
    gap = spaced.endsWith(' ') ? ' ' : '';
    if (length >= maxLength) tokenizer.pause();
  };
  const addTag = (start: number, end: number, opens: boolean) => {
    const name = html.slice(start, end).toLowerCase();
    if (UNSHOWN.has(name)) unshown = opens ? name : null;
    else if (BLOCKS.has(name)) gap = '\n';
    else if (CELLS.has(name)) gap ||= ' ';
    if (skipsQuotes && name === 'blockquote') quoteDepth = Math.max(0, quoteDepth + (opens ? 1 : -1));
  };

  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      ontext: (start, end) => {
        // The tokenizer gives a tag that the input cuts short as text from -1.
        if (start >= 0) addText(html.slice(start, end));
      },
      ontextentity: (codePoint) => addText(String.fromCodePoint(codePoint)),
      onopentagname: (start, end) => addTag(start, end, true),
      onclosetag: (start, end) => addTag(start, end, false),
      onselfclosingtag: () => {
        unshown = null;
      },
      onattribdata: ignore,
      onattribentity: ignore,
      onattribend: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return pieces.join('');
}

function ignore(): void {}
