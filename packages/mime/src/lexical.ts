/** The folding, quoted strings and comments that structured header fields share (RFC 5322 section 3.2). */

export interface Enclosed {
  /** What stands between the delimiters, with quoted pairs as written. */
  text: string;
  /** Past the closing delimiter, or the end of the value if there is none. */
  end: number;
  isClosed: boolean;
}

export function unfold(value: string): string {
  return value.replace(/[\r\n]+/g, '');
}

export function readQuoted(value: string, start: number): Enclosed {
  for (let at = start + 1; at < value.length; at++) {
    if (value[at] === '\\') at++;
    else if (value[at] === '"') return { text: value.slice(start + 1, at), end: at + 1, isClosed: true };
  }
  return { text: value.slice(start + 1), end: value.length, isClosed: false };
}

export function readComment(value: string, start: number): Enclosed {
  let depth = 0;
  for (let at = start; at < value.length; at++) {
    if (value[at] === '\\') at++;
    else if (value[at] === '(') depth++;
    else if (value[at] === ')') depth--;
    if (depth === 0) return { text: value.slice(start + 1, at), end: at + 1, isClosed: true };
  }
  return { text: value.slice(start + 1), end: value.length, isClosed: false };
}

export function unescapePairs(text: string): string {
  return text.includes('\\') ? text.replace(/\\(.)/gs, '$1') : text;
}

/** For values that hold no quoted string. Each comment becomes a space. */
export function withoutComments(value: string): string {
  let kept = '';
  let position = 0;
  for (let start = value.indexOf('('); start !== -1; start = value.indexOf('(', position)) {
    kept += `${value.slice(position, start)} `;
    position = readComment(value, start).end;
  }
  return kept + value.slice(position);
}
