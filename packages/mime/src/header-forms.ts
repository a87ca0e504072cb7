/** The Text, MessageIds and URLs forms of a raw header value (RFC 8621 section 4.1.2). */
import { decodeWords } from './encoded-words.ts';
import { readComment, readQuoted, unfold, withoutComments } from './lexical.ts';
import { normalize } from './normalize.ts';

export function asText(value: string): string {
  return normalize(decodeWords(unfold(value).replace(/^[ \t]+/, '')));
}

/** Words around the ids are passed over (RFC 5322 section 4.5.4). Ids without brackets count if there are no others. */
export function asMessageIds(value: string): string[] | null {
  const ids = bracketed(value);
  if (ids.length > 0) return ids;

  const words = withoutComments(value).match(/[^\s,]+/g);
  return words?.every((word) => /^[^@<>]+@[^@<>]+$/.test(word)) ? words : null;
}

export function asUrls(value: string): string[] | null {
  const urls = bracketed(value);
  return urls.length > 0 ? urls : null;
}

/** What stands in angle brackets outside comments and quotes, without the white space that folding put in. */
function bracketed(value: string): string[] {
  const found: string[] = [];
  const token = /<([^<>]*)>|[("]/g;
  let skipsEnclosed = true; // Once a quote or comment is left open, the ids after it must still be found.

  for (let match = token.exec(value); match; match = token.exec(value)) {
    const content = match[1]?.replace(/\s+/g, '');
    if (content) found.push(content);
    if (content !== undefined || !skipsEnclosed) continue;

    const { end, isClosed } = match[0] === '(' ? readComment(value, match.index) : readQuoted(value, match.index);
    if (isClosed) token.lastIndex = end;
    else skipsEnclosed = false;
  }
  return found;
}
