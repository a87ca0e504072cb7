/**
 * Builds the part tree of a message in one pass, without copying a body. Any bytes are a message: nothing throws,
 * and what lies past a limit becomes an `application/octet-stream` leaf that can still be downloaded.
 */
import { Boundaries, type Delimiter } from './boundaries.ts';
import { CR, LF } from './bytes.ts';
import { decodeBody, isTransferEncoded } from './decode-body.ts';
import { describePart, type Place } from './describe-part.ts';
import { readHeaderBlock } from './headers.ts';
import { MIME_LIMITS, REFUSALS, type Limit } from './limits.ts';
import type { Part } from './part.ts';

interface Scan {
  raw: Buffer;
  /** `raw` up to the end of the message being read, which may be an attached one. */
  view: Buffer;
  boundaries: Boundaries;
  /** The delimiter that ended the part last read; null at the end of the message. */
  delimiter: Delimiter | null;
  parts: number;
  headerBytes: number;
  exceeded: Limit | null;
  /** The first charset that a part names. */
  charset: string | undefined;
  lacksCharset: boolean;
}

const OPAQUE = 'application/octet-stream';
const TOP: Place = { headerStart: 0, depth: 0, partId: '1', childPrefix: '', defaultType: 'text/plain' };

export function parseMessage(raw: Buffer): Part {
  return readMessage(raw, raw.length, TOP);
}

/**
 * The message within a `message/rfc822` or `message/global` part; null for any other part, or past the nesting limit.
 * Part ids go on as in IMAP (`2.1` within `2`). Offsets index the same `raw`, unless the sender encoded the message
 * for transfer: then `raw` is the decoded message. The limits on parts and header bytes count afresh.
 */
export function parseAttached(part: Part): Part | null {
  if (part.type !== 'message/rfc822' && part.type !== 'message/global') return null;
  if (part.depth >= MIME_LIMITS.nesting) return null;

  const place = { ...TOP, depth: part.depth + 1, partId: `${part.partId}.1`, childPrefix: `${part.partId}.` };
  if (!isTransferEncoded(part)) return readMessage(part.raw, part.end, { ...place, headerStart: part.bodyStart });

  const decoded = decodeBody(part);
  return readMessage(decoded, decoded.length, place);
}

/** Which limit the message passes, in words for a refusal; null if none. */
export function exceededLimit(raw: Buffer): string | null {
  if (raw.length <= MIME_LIMITS.headerBytes && hasFewDelimiters(raw)) return null;

  const scan = startScan(raw, raw.length);
  readPart(scan, TOP);
  return scan.exceeded && REFUSALS[scan.exceeded];
}

/** Each part and each level needs a line that starts with two dashes. */
function hasFewDelimiters(raw: Buffer): boolean {
  let at = -1;
  for (let count = 0; count < MIME_LIMITS.nesting; count++) {
    at = raw.indexOf('\n--', at + 1, 'latin1');
    if (at === -1) return true;
  }
  return false;
}

function readMessage(raw: Buffer, end: number, place: Place): Part {
  const scan = startScan(raw, end);
  const root = readPart(scan, place);

  // 8-bit headers are in the charset of the body, which a multipart names only further down.
  if (scan.lacksCharset && scan.charset) return readPart(startScan(raw, end, scan.charset), place);
  return root;
}

function startScan(raw: Buffer, end: number, charset?: string): Scan {
  const view = end === raw.length ? raw : raw.subarray(0, end);
  const boundaries = new Boundaries(view);
  return {
    raw,
    view,
    boundaries,
    delimiter: null,
    parts: 0,
    headerBytes: 0,
    exceeded: null,
    charset,
    lacksCharset: false,
  };
}

function readPart(scan: Scan, place: Place): Part {
  if (scan.parts > MIME_LIMITS.parts) {
    return takeRest(scan, describePart(scan.raw, place, [], place.headerStart), 'parts');
  }
  const { headers, bodyStart, size, isCut, lacksCharset } = readHeaderBlock(scan.view, place.headerStart, {
    maxBytes: MIME_LIMITS.headerBytes - scan.headerBytes,
    boundaries: scan.boundaries,
    charset: scan.charset,
  });
  const part = describePart(scan.raw, place, headers, bodyStart);
  if (isCut) return takeRest(scan, part, 'headerBytes');

  scan.headerBytes += size;
  scan.lacksCharset ||= lacksCharset;
  if (part.charset && part.charset !== 'us-ascii') scan.charset ??= part.charset;

  if (part.type.startsWith('multipart/')) readMultipart(scan, part, place);
  else scan.delimiter = scan.boundaries.next(bodyStart);

  const contentEnd = part.children.at(-1)?.end ?? bodyStart;
  part.end = scan.delimiter
    ? Math.max(contentEnd, beforeLineEnding(scan.view, scan.delimiter.start))
    : scan.view.length;
  return part;
}

function readMultipart(scan: Scan, part: Part, place: Place): void {
  const boundary = part.params.boundary?.trimEnd();
  const isTooDeep = part.depth >= MIME_LIMITS.nesting;
  if (boundary && !isTooDeep) readChildren(scan, part, place, boundary);
  else scan.delimiter = scan.boundaries.next(part.bodyStart);

  if (part.children.length > 0) {
    part.partId = null;
  } else if (isTooDeep) {
    scan.exceeded ??= 'nesting';
    part.type = OPAQUE;
  } else {
    part.type = 'text/plain'; // With its boundary lost, this is the only way to show what the sender wrote.
    part.charset ??= 'us-ascii';
  }
}

function readChildren(scan: Scan, part: Part, place: Place, boundary: string): void {
  const defaultType = part.type === 'multipart/digest' ? 'message/rfc822' : 'text/plain';
  const level = scan.boundaries.open(Buffer.from(boundary));

  scan.delimiter = scan.boundaries.next(part.bodyStart);
  while (scan.delimiter?.level === level && !scan.delimiter.isLast) {
    const headerStart = scan.delimiter.nextLine;
    const partId = `${place.childPrefix}${part.children.length + 1}`;
    scan.parts++;
    part.children.push(
      readPart(scan, { headerStart, depth: part.depth + 1, partId, childPrefix: `${partId}.`, defaultType }),
    );
  }

  scan.boundaries.close();
  if (scan.delimiter?.level === level) scan.delimiter = scan.boundaries.next(scan.delimiter.nextLine);
}

/** Ends the scan, with all that is left of the message as the body of `part`. */
function takeRest(scan: Scan, part: Part, limit: Limit): Part {
  scan.exceeded ??= limit;
  scan.delimiter = null;
  return { ...part, end: scan.view.length, type: OPAQUE, params: {}, charset: null, encoding: 'binary' };
}

function beforeLineEnding(raw: Buffer, lineStart: number): number {
  if (raw[lineStart - 1] !== LF) return lineStart;
  return raw[lineStart - 2] === CR ? lineStart - 2 : lineStart - 1;
}
