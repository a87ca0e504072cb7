/** The opening words of a message (RFC 8621 section 4.1.4), decoding no more of it than they need. */
import type { BodyLists } from './body-lists.ts';
import { cutText, decodeOpening } from './decode-text.ts';
import { htmlToText } from './html-to-text.ts';
import type { Part } from './part.ts';

/** More than a line in a list shows. It is the largest part of an email's row. */
const PREVIEW_LENGTH = 128;
const MAX_PARTS = 8;

/** How much of a body to read, in turn, until the preview is full. Styles can fill 100 KB before the first word. */
const TEXT_WINDOWS = [512, 4096, 65_536];
const HTML_WINDOWS = [4096, 32_768, 262_144];

const QUOTED_LINE = /^[ \t]*>.*/gm;
const BLANKS = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu;

/** Quoted lines are left out, unless the message has no others. */
export function preview({ textBody, htmlBody }: BodyLists): string {
  return openingWords(textBody, true) || openingWords(htmlBody, true) || openingWords(textBody, false);
}

function openingWords(parts: Part[], skipsQuotes: boolean): string {
  let words = '';
  for (const part of parts.filter(({ type }) => type.startsWith('text/')).slice(0, MAX_PARTS)) {
    words = `${words} ${wordsOf(part, skipsQuotes)}`.trim();
    if (words.length >= PREVIEW_LENGTH) break;
  }
  return cutText(words, PREVIEW_LENGTH).trimEnd();
}

function wordsOf(part: Part, skipsQuotes: boolean): string {
  let words = '';
  for (const window of part.type === 'text/html' ? HTML_WINDOWS : TEXT_WINDOWS) {
    const { text, isTruncated } = decodeOpening(part, window);
    words = shownText(text, part.type, skipsQuotes).replace(BLANKS, ' ').trim();
    if (words.length > PREVIEW_LENGTH + 32 || !isTruncated) break; // The margin keeps a cut entity out.
  }
  return words;
}

function shownText(text: string, type: string, skipsQuotes: boolean): string {
  // Some senders label HTML as plain text, or not at all.
  const isHtml =
    type === 'text/html' || /^\s*<(?:!doctype html|(?:x-)?html|head|body|div|table|font|center|p)[\s>]/i.test(text);
  if (isHtml) return htmlToText(text, { maxLength: PREVIEW_LENGTH + 33, skipsQuotes });
  return skipsQuotes ? text.replace(QUOTED_LINE, '') : text;
}
