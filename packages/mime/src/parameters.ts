/** Reads a field such as Content-Type: a value and its parameters (RFC 2045 section 5.1, RFC 2231). */
import { decodeCharset, decodeUnlabelled } from './charsets.ts';
import { decodeWords, dropControls } from './encoded-words.ts';
import { readQuoted, unfold, withoutComments } from './lexical.ts';
import { normalize } from './normalize.ts';
import { unescapeHex } from './transfer-encodings.ts';

export interface Parameterized {
  /** In lower case; empty when the field is absent. */
  value: string;
  params: Record<string, string>;
}

interface Section {
  index: number;
  text: string;
  isEncoded: boolean;
}

/** Any separator will do, since senders forget the semicolon. */
const PARAMETER_NAME = /(?<![^\s;")])([\w.+-]+)(?:\*(\d+))?(\*)?\s*=\s*/g;
const BARE_VALUE_END = /;|\s(?=(?:charset|boundary|format|name|filename)=)|$/gi;
const CHARSET_PREFIX = /^([\w.:-]*)'[\w-]*'/;
const FILE_NAMES = new Set(['name', 'filename']);

export function parseParameters(raw: string | undefined): Parameterized {
  if (raw === undefined) return { value: '', params: {} };

  const field = unfold(raw);
  const value = /^[\s"]*([^\s;"/,]*(?:\s*\/\s*[^\s;",]*)?)/.exec(withoutComments(field))?.[1] ?? '';
  return {
    value: value.replace(/\s/g, '').toLowerCase(),
    params: field.includes('=') ? withFileNamesDecoded(readParameters(field)) : {},
  };
}

/** The parameters with RFC 2231 undone, but encoded words left in, as IMAP's BODYSTRUCTURE needs them. */
export function writtenParameters(raw: string): Record<string, string> {
  return readParameters(unfold(raw));
}

function readParameters(field: string): Record<string, string> {
  const params: Record<string, string> = {};
  const extended = new Map<string, Section[]>();

  PARAMETER_NAME.lastIndex = 0;
  for (let match = PARAMETER_NAME.exec(field); match; match = PARAMETER_NAME.exec(field)) {
    const [, written = '', index, star] = match;
    const name = written.toLowerCase();
    const { text, end } = readValue(field, PARAMETER_NAME.lastIndex, name);
    PARAMETER_NAME.lastIndex = end;

    if (index !== undefined || star) {
      extended.getOrInsert(name, []).push({ index: Number(index ?? 0), text, isEncoded: star !== undefined });
    } else if (!Object.hasOwn(params, name)) {
      params[name] = text;
    }
  }
  for (const [name, sections] of extended) params[name] = joinSections(sections);
  return params;
}

/** RFC 2047 forbids encoded words here, yet most mail programs write file names so. */
function withFileNamesDecoded(params: Record<string, string>): Record<string, string> {
  for (const name of FILE_NAMES) {
    const text = params[name];
    if (text !== undefined) params[name] = normalize(dropControls(decodeWords(text)));
  }
  return params;
}

function readValue(field: string, start: number, name: string): { text: string; end: number } {
  if (field[start] === '"') {
    const { text, end } = readQuoted(field, start);
    return { text: text.replace(/\\(["\\])/g, '$1'), end }; // Other backslashes are those of a Windows path.
  }
  BARE_VALUE_END.lastIndex = start;
  const end = BARE_VALUE_END.exec(field)?.index ?? field.length;
  const text = field.slice(start, end);

  // In `report (1).pdf`, or within a word, brackets are meant as text.
  const comment = FILE_NAMES.has(name) ? -1 : text.search(/\s\(/);
  return { text: (comment === -1 ? text : text.slice(0, comment)).trim(), end };
}

/** Joins the bytes before decoding them, since a character may be split between sections. */
function joinSections(sections: Section[]): string {
  sections.sort((a, b) => a.index - b.index);

  let charset = '';
  const chunks: Buffer[] = [];
  for (const [position, { index, text, isEncoded }] of sections.entries()) {
    if (index === sections[position - 1]?.index) continue;
    const prefix = isEncoded && position === 0 ? CHARSET_PREFIX.exec(text) : null;
    charset = prefix?.[1] ?? charset;
    chunks.push(isEncoded ? unescapeHex(text.slice(prefix?.[0].length), '%') : Buffer.from(text));
  }
  const bytes = Buffer.concat(chunks);
  return dropControls(decodeCharset(bytes, charset) ?? decodeUnlabelled(bytes));
}
