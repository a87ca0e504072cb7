/** The bytes that a section names (RFC 9051 §6.4.5.1, RFC 3516). */
import { decodeBody, hasKnownEncoding, type Part, parseAttached } from '@postern/mime';
import { No } from '../errors.ts';
import type { Section } from '../syntax/fetch.ts';

const CRLF = Buffer.from('\r\n');
const LF = 0x0a;

/** Whether the top header alone is enough for it. */
export function isInHeader({ path, text }: Section): boolean {
  return path.length === 0 && text?.startsWith('HEADER') === true;
}

export function isWholeMessage({ path, text }: Section): boolean {
  return path.length === 0 && text === undefined;
}

/** Undefined if the message has no such section. Where it can be, the result is a view of the message. */
export function readSection(message: Part, section: Section): Buffer | undefined {
  const { path, text, form } = section;
  const part = partAt(message, path);
  if (!part) return undefined;
  if (text === 'MIME') return headerOf(part);
  if (text === undefined) {
    if (form === 'BODY' || part.children.length > 0) return bodyOf(part);
    if (!hasKnownEncoding(part)) throw new No('UNKNOWN-CTE', 'A part has a transfer encoding that is not known.');
    return decodeBody(part);
  }

  const inner = path.length === 0 ? part : parseAttached(part);
  if (!inner) return undefined;
  if (text === 'TEXT') return bodyOf(inner);
  return text === 'HEADER' ? headerOf(inner) : chooseFields(inner, section);
}

/** Multiparts have numbers too. A message that is not multipart has one part, numbered 1: itself. */
export function partAt(message: Part, path: number[]): Part | undefined {
  let part: Part | undefined = message;
  for (const [depth, number] of path.entries()) {
    const holder: Part | null = depth === 0 || part.children.length > 0 ? part : parseAttached(part);
    if (!holder) return undefined;
    part = (holder.children.length > 0 ? holder.children : [holder])[number - 1];
    if (!part) return undefined;
  }
  return part;
}

function headerOf({ raw, headerStart, bodyStart }: Part): Buffer {
  return raw.subarray(headerStart, bodyStart);
}

function bodyOf({ raw, bodyStart, end }: Part): Buffer {
  return raw.subarray(bodyStart, end);
}

function chooseFields({ raw, headers }: Part, { text, fields }: Section): Buffer {
  const chosen = headers.filter(({ key }) => fields?.has(key) === (text === 'HEADER.FIELDS'));
  const lines = chosen.map(({ start, end }) => raw.subarray(start, end));
  if (lines.length > 0 && lines.at(-1)?.at(-1) !== LF) lines.push(CRLF);
  return Buffer.concat([...lines, CRLF]);
}
