/**
 * Finds the delimiter lines of all open multiparts in one pass (RFC 2046 section 5.1.1), so that nesting does not
 * multiply the work, and an outer delimiter also ends an inner multipart that was never closed.
 */
import { CR, DASH, LF, isSpaceOrTab } from './bytes.ts';

export interface Delimiter {
  /** The boundary that it belongs to, as numbered by `open`. */
  level: number;
  isLast: boolean;
  start: number;
  nextLine: number;
}

const DASH_LINE = Buffer.from('\n--');

/** A native search costs as much as looking at this many bytes, which counts when most lines start with dashes. */
const NEARBY = 32;

export class Boundaries {
  readonly #raw: Buffer;
  readonly #open: Buffer[] = [];

  constructor(raw: Buffer) {
    this.#raw = raw;
  }

  /** Starts looking for a boundary, and gives its level. */
  open(boundary: Buffer): number {
    return this.#open.push(boundary) - 1;
  }

  close(): void {
    this.#open.pop();
  }

  /** The first delimiter from the line that starts at `from`. */
  next(from: number): Delimiter | null {
    if (this.#open.length === 0) return null;
    for (let line = from; line !== -1; line = this.#nextDashLine(line)) {
      const delimiter = this.at(line);
      if (delimiter) return delimiter;
    }
    return null;
  }

  /** The delimiter on the line that begins at `start`, if it is one. */
  at(start: number): Delimiter | null {
    const raw = this.#raw;
    if (raw[start] !== DASH || raw[start + 1] !== DASH) return null;

    const text = start + 2;
    let end = text;
    while (end < raw.length && raw[end] !== LF) end++;
    const nextLine = Math.min(end + 1, raw.length);
    while (raw[end - 1] === CR || isSpaceOrTab(raw[end - 1])) end--;
    const endsInDashes = raw[end - 1] === DASH && raw[end - 2] === DASH;

    for (let level = this.#open.length - 1; level >= 0; level--) {
      const boundary = this.#open[level];
      if (!boundary) continue;
      const extra = end - text - boundary.length;
      const isLast = extra === 2 && endsInDashes;
      if ((extra === 0 || isLast) && holdsAt(raw, text, boundary)) return { level, isLast, start, nextLine };
    }
    return null;
  }

  #nextDashLine(from: number): number {
    const raw = this.#raw;
    const near = Math.min(from + NEARBY, raw.length);
    for (let at = from; at < near; at++) {
      if (raw[at] === LF && raw[at + 1] === DASH && raw[at + 2] === DASH) return at + 1;
    }
    const found = raw.indexOf(DASH_LINE, near);
    return found === -1 ? -1 : found + 1;
  }
}

/** Compares from the end, where the boundaries of one message tend to differ. */
function holdsAt(raw: Buffer, start: number, expected: Buffer): boolean {
  for (let index = expected.length - 1; index >= 0; index--) {
    if (raw[start + index] !== expected[index]) return false;
  }
  return true;
}
