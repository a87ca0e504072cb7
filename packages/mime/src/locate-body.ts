/** Decoding a large body from a stream of its message, without holding either. */
import { isTransferEncoded } from './decode-body.ts';
import type { Part } from './part.ts';

export interface BodyLocation {
  start: number;
  end: number;
  isBase64: boolean;
}

const IRREGULAR_BASE64 = /[^A-Za-z0-9+/=\r\n]|=[\r\n]*[^=\r\n]/;

/** Where the body lies in `part.raw`. Null if it must be decoded whole: quoted-printable, or damaged base64. */
export function locateBody(part: Part): BodyLocation | null {
  const { raw, bodyStart: start, end } = part;
  const isBase64 = part.encoding === 'base64' && !IRREGULAR_BASE64.test(raw.toString('latin1', start, end));
  return isBase64 || !isTransferEncoded(part) ? { start, end, isBase64 } : null;
}

/** The same bytes as `decodeBody` gives. */
export async function* streamBody(message: AsyncIterable<Buffer>, location: BodyLocation): AsyncGenerator<Buffer> {
  let offset = 0;
  let digits = '';
  for await (const chunk of message) {
    const piece = chunk.subarray(Math.max(0, location.start - offset), location.end - offset);
    if (location.isBase64) {
      digits += piece.toString('latin1').replace(/[\r\n=]+/g, '');
      const whole = digits.length - (digits.length % 4);
      yield Buffer.from(digits.slice(0, whole), 'base64');
      digits = digits.slice(whole);
    } else {
      yield piece;
    }
    offset += chunk.length;
    if (offset >= location.end) break;
  }
  yield Buffer.from(digits, 'base64');
}
