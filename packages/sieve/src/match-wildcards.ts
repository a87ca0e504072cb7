/** The `:matches` match type (RFC 5228 §2.7.1), without backtracking: each piece between stars is sought once. */

interface Piece {
  /** With a group for each question mark. */
  pattern: string;
  length: number;
}

/**
 * Null, or the whole value and what each wildcard stood for, which is as little as possible (RFC 5229 §3.2).
 * `folded` is `value` as the comparator sees it, of the same length; so is `key`.
 */
export function matchWildcards(
  value: string,
  folded: string,
  key: string,
  spend: (work: number) => void,
): string[] | null {
  const pieces = splitAtStars(key);
  const captures = [value];
  let at = 0;
  for (const [index, { pattern, length }] of pieces.entries()) {
    spend(1000 + (index === 0 ? 0 : folded.length - at) * Math.ceil((length + 1) / 8));
    const finder = new RegExp(index === pieces.length - 1 ? `${pattern}$` : pattern, index === 0 ? 'dsuy' : 'dsug');
    finder.lastIndex = at;
    const match = finder.exec(folded);
    if (!match) return null;
    if (index > 0) captures.push(value.slice(at, match.index));
    for (const span of match.indices?.slice(1) ?? []) captures.push(value.slice(span?.[0], span?.[1]));
    at = match.index + match[0].length;
  }
  return captures;
}

function splitAtStars(key: string): Piece[] {
  let piece = { pattern: '', length: 0 };
  const pieces = [piece];
  for (const [token, escaped] of key.matchAll(/\\(.)|./gsu)) {
    if (token === '*') {
      piece = { pattern: '', length: 0 };
      pieces.push(piece);
      continue;
    }
    piece.pattern += token === '?' ? '(.)' : `\\u{${(escaped ?? token).codePointAt(0)?.toString(16)}}`;
    piece.length++;
  }
  return pieces;
}
