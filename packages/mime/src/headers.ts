/** Splits a header block into fields (RFC 5322 section 2.2), with lines that end in CRLF or in a bare LF. */
import { isAscii, isUtf8 } from 'node:buffer';
import type { Boundaries } from './boundaries.ts';
import { CR, LF, isSpaceOrTab } from './bytes.ts';
import { decodeUnlabelled } from './charsets.ts';
import { MIME_LIMITS } from './limits.ts';
import { parseParameters } from './parameters.ts';
import type { Header } from './part.ts';

export interface HeaderBlock {
  headers: Header[];
  bodyStart: number;
  /** The bytes that had to be read, which may be more than turned out to be header. */
  size: number;
  /** The block goes on past `maxBytes`; `headers` has the fields that fit. */
  isCut: boolean;
  /** The block is not UTF-8, and names no charset of its own to read it by. */
  lacksCharset: boolean;
}

interface Reading {
  maxBytes: number;
  boundaries?: Boundaries;
  /** For 8-bit text that is not UTF-8, when the block's own Content-Type names no charset. */
  charset?: string | undefined;
}

const COLON = 0x3a;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** The top header block alone. It reads no part, so only a charset in this block guides 8-bit text. */
export function parseHeaders(raw: Buffer): Header[] {
  return readHeaderBlock(raw, 0, { maxBytes: MIME_LIMITS.headerBytes }).headers;
}

/** The last field with this lower-case name, which is the one that JMAP reports (RFC 8621 section 4.1.3). */
export function lastHeader(headers: readonly Header[], key: string): Header | undefined {
  return headers.findLast((header) => header.key === key);
}

/**
 * The body starts after the first blank line, as it does for DKIM, and lines before it that are no field are passed
 * over. Where there is no field or no blank line, such lines are the body.
 */
export function readHeaderBlock(raw: Buffer, start: number, reading: Reading): HeaderBlock {
  const { end, afterBlankLine, isCut } = findBlockEnd(raw, start, reading);
  const headers = splitFields(raw.toString('latin1', start, end), start);
  const lacksCharset = decodeValues(headers, raw.subarray(start, end), reading.charset);

  const isBodyOnly = headers.length === 0 && end > start;
  const bodyStart = isBodyOnly ? start : (afterBlankLine ?? headers.at(-1)?.end ?? start);
  return { headers, bodyStart, size: end - start, isCut, lacksCharset };
}

function findBlockEnd(raw: Buffer, start: number, { maxBytes, boundaries }: Reading) {
  let end = start;
  while (end < raw.length && !boundaries?.at(end)) {
    if (raw[end] === LF) return { end, afterBlankLine: end + 1, isCut: false };
    if (raw[end] === CR && raw[end + 1] === LF) return { end, afterBlankLine: end + 2, isCut: false };

    const nextLine = raw.indexOf(LF, end) + 1 || raw.length;
    if (nextLine - start > maxBytes) return { end: start + maxBytes, isCut: true };
    end = nextLine;
  }
  return { end, isCut: false };
}

/** `block` has one character for each byte, and lies at `offset` in the message. */
function splitFields(block: string, offset: number): Header[] {
  const headers: Header[] = [];
  let start = block.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;

  while (start < block.length) {
    let end = start;
    do end = block.indexOf('\n', end) + 1 || block.length;
    while (end < block.length && isSpaceOrTab(block.charCodeAt(end)));

    let nameEnd = start;
    while (nameEnd < end && isNameCharacter(block.charCodeAt(nameEnd))) nameEnd++;
    let colon = nameEnd;
    while (colon < end && isSpaceOrTab(block.charCodeAt(colon))) colon++; // RFC 5322 section 4.5

    if (nameEnd > start && block.charCodeAt(colon) === COLON) {
      let valueEnd = end;
      if (block.charCodeAt(valueEnd - 1) === LF) valueEnd--;
      if (block.charCodeAt(valueEnd - 1) === CR) valueEnd--;
      const name = block.slice(start, nameEnd);
      const value = block.slice(colon + 1, valueEnd);
      headers.push({ name, key: name.toLowerCase(), value, start: offset + start, end: offset + end });
    }
    start = end;
  }
  return headers;
}

function isNameCharacter(code: number): boolean {
  return code > 0x20 && code < 0x7f && code !== COLON;
}

/** Turns values from bytes into text. Tells whether the block needed a charset and named none. */
function decodeValues(headers: Header[], block: Buffer, bodyCharset: string | undefined): boolean {
  if (isAscii(block) && !block.includes(0)) return false;

  const ownCharset = parseParameters(lastHeader(headers, 'content-type')?.value).params.charset;
  for (const header of headers) {
    if (/[\x80-\xff]/.test(header.value)) {
      header.value = decodeUnlabelled(Buffer.from(header.value, 'latin1'), ownCharset ?? bodyCharset);
    }
    header.value = header.value.replaceAll('\0', '');
  }
  return ownCharset === undefined && !isUtf8(block);
}
