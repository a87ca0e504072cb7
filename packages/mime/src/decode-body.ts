/** A part's content with its transfer encoding undone. An unknown encoding is left as it is (RFC 8621 section 4.1.4). */
import type { Part } from './part.ts';
import { decodeBase64, decodeQuotedPrintable } from './transfer-encodings.ts';

const DECODERS = new Map([
  ['base64', decodeBase64],
  ['quoted-printable', decodeQuotedPrintable],
]);
const IDENTITY_ENCODINGS = new Set(['7bit', '8bit', 'binary']);

/** Where there is nothing to undo, the result is a view of `part.raw`: do not write to it. */
export function decodeBody(part: Part): Buffer {
  return decodeBodyUpTo(part, part.end);
}

export function decodedSize(part: Part): number {
  return decodeBody(part).length;
}

/** Decodes only what lies before the offset `end`; the last two bytes may be those of a cut escape. */
export function decodeBodyUpTo(part: Part, end: number): Buffer {
  const body = part.raw.subarray(part.bodyStart, end);
  return DECODERS.get(part.encoding)?.(body) ?? body;
}

export function isTransferEncoded(part: Part): boolean {
  return DECODERS.has(part.encoding);
}

export function hasKnownEncoding(part: Part): boolean {
  return isTransferEncoded(part) || IDENTITY_ENCODINGS.has(part.encoding);
}
