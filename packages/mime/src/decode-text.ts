/** A part's content as a JMAP body value (RFC 8621 section 4.1.4): well-formed, without NUL, lines ending in LF. */
import { isUtf8 } from 'node:buffer';
import { decodeCharset, decodeUnlabelled } from './charsets.ts';
import { decodeBodyUpTo, hasKnownEncoding } from './decode-body.ts';
import type { Part } from './part.ts';

export interface DecodedText {
  text: string;
  isEncodingProblem: boolean;
  isTruncated: boolean;
}

/** More characters than a cut through the middle of one can leave behind. */
const CUT_MARGIN = 4;

/** `maxBytes` caps the text in UTF-8, and little more than that is decoded. As in JMAP, 0 means no cap. */
export function decodeText(part: Part, maxBytes = 0): DecodedText {
  if (!(maxBytes > 0)) return decodeOpening(part, Infinity);

  for (let window = Math.ceil(maxBytes * 1.5) + 64; ; window *= 4) {
    const opening = decodeOpening(part, window);
    if (Buffer.byteLength(opening.text) > maxBytes) {
      return { ...opening, text: truncate(opening.text, maxBytes, part.type), isTruncated: true };
    }
    if (!opening.isTruncated) return opening;
  }
}

/** The text that the first `encodedBytes` of the body hold. */
export function decodeOpening(part: Part, encodedBytes: number): DecodedText {
  const end = Math.min(part.end, part.bodyStart + encodedBytes);
  const isTruncated = end < part.end;
  let bytes = decodeBodyUpTo(part, end);
  if (isTruncated) bytes = bytes.subarray(0, characterStart(bytes, bytes.length - 3));

  const labelled = decodeCharset(bytes, part.charset ?? 'us-ascii');
  let text = labelled ?? decodeUnlabelled(bytes);
  if (isTruncated) text = cutText(text, text.length - CUT_MARGIN);

  const isMalformed = text.includes('\uFFFD') && !(isUtf8(bytes) && bytes.includes('\uFFFD'));
  return {
    text: text.replaceAll('\0', '').replaceAll('\r\n', '\n'),
    isEncodingProblem: isMalformed || labelled === null || !hasKnownEncoding(part),
    isTruncated,
  };
}

/** At most `length` UTF-16 units of well-formed text, without half a surrogate pair. */
export function cutText(text: string, length: number): string {
  if (text.length <= length) return text;
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, Math.max(0, splitsPair ? length - 1 : length));
}

function truncate(text: string, maxBytes: number, type: string): string {
  const bytes = Buffer.from(text);
  const kept = bytes.toString('utf8', 0, characterStart(bytes, maxBytes));
  if (type !== 'text/html') return kept;

  const lastTag = kept.lastIndexOf('<'); // RFC 8621 section 4.2: not within a tag.
  return lastTag > kept.lastIndexOf('>') ? kept.slice(0, lastTag) : kept;
}

/** Where the UTF-8 character that holds the byte at `offset` starts. */
function characterStart(bytes: Buffer, offset: number): number {
  let start = Math.max(0, offset);
  while (start > 0 && offset - start < 3 && ((bytes[start] ?? 0) & 0xc0) === 0x80) start--;
  return start;
}
