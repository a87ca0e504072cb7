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
  readonly #open: string[] = [];

  // Of every boundary opened so far: these turn away nearly all other lines without making a string of each.
  readonly #lengths = new Set<number>();
  readonly #hashes = new Set<number>();

  constructor(raw: Buffer) {
    this.#raw = raw;
  }

  /** Starts looking for a boundary, and gives its level. */
  open(boundary: Buffer): number {
    this.#lengths.add(boundary.length);
    this.#hashes.add(hash(boundary, 0, boundary.length));
    return this.#open.push(boundary.toString('latin1')) - 1;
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

    const level = this.#levelOf(text, end);
    const lastLevel = endsInDashes ? this.#levelOf(text, end - 2) : -1;
    if (level === -1 && lastLevel === -1) return null;
    return { level: Math.max(level, lastLevel), isLast: lastLevel > level, start, nextLine };
  }

  /** The innermost level whose boundary is these bytes, or -1. */
  #levelOf(start: number, end: number): number {
    if (!this.#lengths.has(end - start) || !this.#hashes.has(hash(this.#raw, start, end))) return -1;
    return this.#open.lastIndexOf(this.#raw.toString('latin1', start, end));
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

function hash(bytes: Buffer, start: number, end: number): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum = (Math.imul(sum, 31) + (bytes[at] ?? 0)) & 0x3fffffff;
  return sum;
}
