import { readSync } from 'node:fs';
import { dateOfFromLine } from './arrival.ts';

export interface FromLine {
  /** Where the line begins, and where the message after it does. */
  at: number;
  start: number;
  date: number | null;
}

const CHUNK_BYTES = 4 << 20;
/** Room for a From line and the name of the field after it. */
const LOOKAHEAD_BYTES = 1200;
const FROM_LINE = /^From ([^\n]*)\n(?=>From |[!-9;-~]+:)/;
/** Newer Thunderbirds write neither sender nor date. */
const BARE = /^-?\s*$/;

/**
 * Finds where an mbox's messages begin. Some writers do not escape "From " in a body, so the line counts only if it
 * has a time of day and a header field follows it. The file's first line is known to be one.
 */
export function* scanMbox(file: number, first: number): Generator<FromLine> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + LOOKAHEAD_BYTES);
  for (let offset = first; ; offset += CHUNK_BYTES) {
    const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
    if (offset === first) {
      const end = chunk.indexOf('\n') + 1 || chunk.length;
      yield { at: first, start: first + end, date: dateOfFromLine(chunk.toString('latin1', 0, Math.min(end, 1000))) };
    }
    for (let at = chunk.indexOf('\nFrom '); at >= 0 && at < CHUNK_BYTES; at = chunk.indexOf('\nFrom ', at + 1)) {
      const [line, words = ''] = FROM_LINE.exec(chunk.toString('latin1', at + 1, at + LOOKAHEAD_BYTES)) ?? [];
      if (line === undefined || !(/\d:\d\d.*\d{4}|\d{4}.*\d:\d\d/.test(words) || BARE.test(words))) continue;
      yield { at: offset + at + 1, start: offset + at + 1 + line.length, date: dateOfFromLine(words) };
    }
    if (chunk.length <= CHUNK_BYTES) return;
  }
}
