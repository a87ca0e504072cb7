import { fstatSync, readSync } from 'node:fs';
import { dateOfFromLine } from './arrival.ts';

export interface FromLine {
  /** Where the line begins, and where the message after it does. */
  at: number;
  start: number;
  date: number | null;
}

const CHUNK_BYTES = 4 << 20;
/** Room for a From line and the header after it. */
const LOOKAHEAD_BYTES = 32 * 1024;
const LINE_BYTES = 1200;
const FROM_LINE = /^From ([^\n]*)\n(?=>From |[!-9;-~]+:)/;
const DATED = /\d:\d\d.*\d{4}|\d{4}.*\d:\d\d/;
/** Newer Thunderbirds write neither sender nor date. */
const BARE = /^-?\s*$/;
const SENDER = /^(\S+@\S+|MAILER-DAEMON|nobody|-)(\s|$)/;

/**
 * Finds where an mbox's messages begin. Some writers do not escape "From " in a body, so the line counts only if it
 * is of the kind of the file's first, a header field follows it, and no Content-Length covers it.
 */
export function* scanMbox(file: number, first: number): Generator<FromLine> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES + LOOKAHEAD_BYTES);
  let isDated = true;
  let coveredUntil = 0;
  const isSeparator = (words: string) => DATED.test(words) || BARE.test(words) || (!isDated && SENDER.test(words));

  for (let offset = first; ; offset += CHUNK_BYTES) {
    const chunk = buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
    const enter = (at: number, line: string): FromLine => {
      const start = at + line.length;
      coveredUntil = declaredEnd(file, chunk.subarray(start, start + LOOKAHEAD_BYTES), offset + start) ?? 0;
      return { at: offset + at, start: offset + start, date: dateOfFromLine(line.slice(0, LINE_BYTES)) };
    };
    if (offset === first) {
      const line = chunk.toString('latin1', 0, chunk.indexOf('\n') + 1 || chunk.length);
      isDated = DATED.test(line.slice(0, LINE_BYTES));
      yield enter(0, line);
    }
    for (let at = chunk.indexOf('\nFrom '); at >= 0 && at < CHUNK_BYTES; at = chunk.indexOf('\nFrom ', at + 1)) {
      if (offset + at + 1 < coveredUntil) continue;
      const [line, words = ''] = FROM_LINE.exec(chunk.toString('latin1', at + 1, at + LINE_BYTES)) ?? [];
      if (line !== undefined && isSeparator(words)) yield enter(at + 1, line);
    }
    if (chunk.length <= CHUNK_BYTES) return;
  }
}

/**
 * Dovecot and mutt give a body's length in place of escaping it. The field may also be a stale one from the sender, so it
 * counts only if the next message or the end of the file is there.
 */
function declaredEnd(file: number, head: Buffer, position: number): number | undefined {
  const blank = head[head.indexOf('\n') - 1] === 0x0d ? '\n\r\n' : '\n\n';
  const headerBytes = head.indexOf(blank);
  const length = /^Content-Length: *(\d{1,12})\r?$/im.exec(head.toString('latin1', 0, Math.max(0, headerBytes)))?.[1];
  if (length === undefined) return undefined;
  const end = position + headerBytes + blank.length + Number(length);
  if (end > fstatSync(file).size) return undefined;
  const after = Buffer.alloc(8);
  return /^(\r?\n)?(From |$)/.test(after.toString('latin1', 0, readSync(file, after, 0, 8, end))) ? end : undefined;
}
