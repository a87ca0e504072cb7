/**
 * Finds the end of DATA and undoes dot-stuffing (RFC 5321 section 4.5.2), however the bytes are cut
 * into chunks. Only CRLF ends a line: a dot beside a bare CR or LF is content and is kept, which is
 * what defeats SMTP smuggling.
 */
export interface Decoded {
  content: Buffer;
  /** What followed the final dot. Undefined until it has come. */
  rest?: Buffer;
}

const CR = 0x0d;
const LF = 0x0a;
const DOT = 0x2e;
const CRLF = Buffer.from('\r\n');
const CRLF_DOT = Buffer.from('\r\n.');
const END_OF_DATA = Buffer.from('\r\n.\r\n');

export class DataDecoder {
  /** The last bytes, while they could be the start of the end of data. */
  #held: Buffer = Buffer.alloc(0);
  #atStart = true;

  /** May overwrite `chunk`. */
  decode(chunk: Buffer): Decoded {
    const bytes = this.#held.length > 0 ? Buffer.concat([this.#held, chunk]) : chunk;
    const nextDot = (from: number) => {
      const found = bytes.indexOf(CRLF_DOT, from);
      return found === -1 ? bytes.length : found + CRLF.length;
    };

    // Content is moved down over each dot that goes.
    let length = 0;
    let keepFrom = 0;
    const keepUpTo = (end: number) => {
      if (length < keepFrom) bytes.copyWithin(length, keepFrom, end);
      length += end - keepFrom;
    };

    let dot = this.#atStart && bytes[0] === DOT ? 0 : nextDot(0);
    for (; dot < bytes.length; dot = nextDot(dot + 1)) {
      const next = bytes[dot + 1];
      if (next === CR && bytes[dot + 2] === LF) {
        keepUpTo(dot);
        return { content: bytes.subarray(0, length), rest: bytes.subarray(dot + 3) };
      }
      if (next === undefined || next === CR || next === LF) continue;
      keepUpTo(dot);
      keepFrom = dot + 1;
    }

    const end = bytes.length - this.#undecidedLength(bytes);
    this.#held = Buffer.from(bytes.subarray(end));
    this.#atStart &&= end === 0;
    keepUpTo(end);
    return { content: bytes.subarray(0, length) };
  }

  #undecidedLength(bytes: Buffer): number {
    const isLoneDot = bytes[0] === DOT && (bytes.length === 1 || (bytes.length === 2 && bytes[1] === CR));
    if (this.#atStart && isLoneDot) return bytes.length;
    for (let length = Math.min(END_OF_DATA.length - 1, bytes.length); length > 0; length--) {
      if (END_OF_DATA.compare(bytes, bytes.length - length, bytes.length, 0, length) === 0) return length;
    }
    return 0;
  }
}
