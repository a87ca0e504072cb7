/** The matches in a message's subject and body, as HTML in which `<mark>` is the only markup (RFC 8621 §5). */
import type { Part } from '@postern/mime';
import type { Column, Phrase, SearchFilter } from './filter.ts';
import { textOf } from './message-text.ts';
import { PAUSE, type PlacedToken, placeTokens } from './tokenize.ts';

/** Null where there is no match. */
export interface Snippet {
  subject: string | null;
  preview: string | null;
}

type Span = Pick<PlacedToken, 'start' | 'end'>;

const MAX_PREVIEW_BYTES = 255;
const LEAD_LENGTH = 50;
/** Snippets are made on the thread that serves readers, so only this much of a body is looked at. */
const MAX_BODY_LENGTH = 128 * 1024;
const ESCAPES = new Map(Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;' }));

export function snippetOf(root: Part, filter: SearchFilter): Snippet {
  const { subject, body } = textOf(root, MAX_BODY_LENGTH);
  const phrases = soughtPhrases(filter, false);
  const within = (column: Column) => phrases.filter(({ field }) => field === column || field === 'text');
  const inSubject = findSpans(subject, within('subject'), Infinity);
  return {
    subject: inSubject.length > 0 ? markUp(subject.trimEnd(), inSubject, 0, Infinity) : null,
    preview: previewOf(body.replace(/\s{2,}|[^\S ]/g, ' '), within('body')),
  };
}

/** Whether the filter has anything to mark in a subject or a body. */
export function hasSought(filter: SearchFilter): boolean {
  return soughtPhrases(filter, false).some(({ field }) => ['text', 'subject', 'body'].includes(field));
}

function soughtPhrases(filter: SearchFilter, isNegated: boolean): Phrase[] {
  if ('operands' in filter) return filter.operands.flatMap((operand) => soughtPhrases(operand, isNegated));
  if (filter.kind === 'not') return soughtPhrases(filter.operand, !isNegated);
  if (filter.kind !== 'phrase' || isNegated || filter.tokens.length === 0) return [];
  return [{ ...filter, tokens: filter.tokens.filter((token) => token !== PAUSE) }];
}

function previewOf(body: string, phrases: Phrase[]): string | null {
  const spans = findSpans(body, phrases, MAX_PREVIEW_BYTES);
  const first = spans[0]?.start;
  if (first === undefined) return null;
  const lead = body.slice(Math.max(0, first - LEAD_LENGTH), first);
  const wholeWords = first <= LEAD_LENGTH ? lead : lead.replace(/^\S* |^[\udc00-\udfff]/, '');
  return markUp(body, spans, first - wholeWords.length, MAX_PREVIEW_BYTES).trim();
}

/** In order and apart, up to `reach` characters past the first. */
function findSpans(text: string, phrases: Phrase[], reach: number): Span[] {
  if (phrases.length === 0) return [];
  const seen: PlacedToken[] = [];
  const spans: Span[] = [];
  for (const placed of placeTokens(text)) {
    if (placed.start > (spans[0]?.start ?? Infinity) + reach) break;
    seen.push(placed);
    for (const phrase of phrases.filter((each) => endsWith(seen, each))) {
      let start = seen.at(-phrase.tokens.length)?.start ?? 0;
      while ((spans.at(-1)?.end ?? -1) >= start) start = Math.min(start, spans.pop()?.start ?? start);
      spans.push({ start, end: placed.end });
    }
  }
  return spans;
}

function endsWith(seen: PlacedToken[], { tokens, isPrefix }: Phrase): boolean {
  return tokens.every((wanted, index) => {
    const token = seen[seen.length - tokens.length + index]?.token;
    return isPrefix && index === tokens.length - 1 ? token?.startsWith(wanted) : token === wanted;
  });
}

/** The text from `from` on, within `maxBytes` of UTF-8 that include the markup. */
function markUp(text: string, spans: Span[], from: number, maxBytes: number): string {
  const starts = new Set(spans.map(({ start }) => start));
  const ends = new Set(spans.map(({ end }) => end));
  let html = '';
  let room = maxBytes;
  let at = from;
  let isOpen = false;
  for (const character of text.slice(from, from + maxBytes)) {
    const opens = starts.has(at);
    const piece = (opens ? '<mark>' : '') + (ESCAPES.get(character) ?? character);
    room -= Buffer.byteLength(piece) + (opens ? '</mark>'.length : 0);
    if (room < 0) break;
    at += character.length;
    html += ends.has(at) ? `${piece}</mark>` : piece;
    isOpen = (isOpen || opens) && !ends.has(at);
  }
  return isOpen ? `${html}</mark>` : html;
}
