/**
 * Splits a message into header fields and body as a DKIM verifier must (RFC 6376 section 5.3).
 *
 * It is the widest reading that any mail program makes, since a forged field must not hide from us
 * and be seen by another: the header runs to the first empty line, white space may precede a colon,
 * and a line that is no field belongs to the field above.
 */
export interface Field {
  /** In lower case. Empty for lines that stand before the first field. */
  readonly name: string;
  /** One character to a byte, folds included, without the final line break. */
  readonly text: string;
  readonly start: number;
}

export interface SplitMessage {
  readonly bytes: Buffer;
  readonly fields: readonly Field[];
  readonly bodyStart: number;
}

const CR = 0x0d;
const LF = 0x0a;
const FIELD_NAME = /([!-9;-~]+)[ \t\r\n]*:/y;

/** Gives undefined, after reading no further, when the header is longer than `maxHeaderBytes`. */
export function splitMessage(bytes: Buffer, maxHeaderBytes: number): SplitMessage | undefined {
  const { headerEnd, bodyStart } = findEmptyLine(bytes.subarray(0, maxHeaderBytes + 2));
  if (headerEnd > maxHeaderBytes) return undefined;

  const header = bytes.toString('latin1', 0, headerEnd);
  const fields: Field[] = [];
  let name = nameAt(header, 0) ?? '';
  let start = 0;
  for (let lineStart = 0; lineStart < header.length;) {
    lineStart = header.indexOf('\n', lineStart) + 1 || header.length;
    const nextName = lineStart < header.length ? nameAt(header, lineStart) : '';
    if (nextName === undefined) continue;
    fields.push({ name, text: header.slice(start, beforeLineBreak(bytes, lineStart)), start });
    name = nextName;
    start = lineStart;
  }
  return { bytes, fields, bodyStart };
}

function findEmptyLine(bytes: Buffer): { headerEnd: number; bodyStart: number } {
  for (let at = 0; at < bytes.length; at = bytes.indexOf(LF, at) + 1 || bytes.length) {
    if (bytes[at] === LF) return { headerEnd: at, bodyStart: at + 1 };
    if (bytes[at] === CR && bytes[at + 1] === LF) return { headerEnd: at, bodyStart: at + 2 };
  }
  return { headerEnd: bytes.length, bodyStart: bytes.length };
}

function nameAt(header: string, at: number): string | undefined {
  FIELD_NAME.lastIndex = at;
  return FIELD_NAME.exec(header)?.[1]?.toLowerCase();
}

function beforeLineBreak(bytes: Buffer, end: number): number {
  if (bytes[end - 1] !== LF) return end;
  return bytes[end - 2] === CR ? end - 2 : end - 1;
}
