/** Undoes base64 and quoted-printable (RFC 2045 section 6), keeping as much of damaged input as can be read. */
import { CR, EQUALS, LF, SPACE, isSpaceOrTab } from './bytes.ts';

const BASE64_DIGITS = digitValues('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/');
const HEX_DIGITS = digitValues('0123456789ABCDEF', '0123456789abcdef');

export function decodeBase64(encoded: Buffer): Buffer {
  const padding = encoded.indexOf(EQUALS);
  const goesOn = padding !== -1 && /[^=\s]/.test(encoded.toString('latin1', padding));
  return goesOn ? decodePaddedPieces(encoded) : Buffer.from(encoded.toString('latin1'), 'base64');
}

/**
 * Node stops at the first padding, but some senders encode and pad each piece of a body apart. Other text after
 * padding is a footer that a mailing list added, and is left out.
 */
function decodePaddedPieces(encoded: Buffer): Buffer {
  const decoded = Buffer.alloc(Math.ceil(encoded.length * 0.75));
  let length = 0;
  let paddedLength = 0;
  let bits = 0;
  let bitCount = 0;
  for (let at = 0; at < encoded.length; at++) {
    const byte = encoded[at] ?? 0;
    const digit = BASE64_DIGITS[byte] ?? -1;
    if (digit !== -1) {
      bits = (bits << 6) | digit;
      bitCount += 6;
      if (bitCount < 8) continue;
      bitCount -= 8;
      decoded[length++] = bits >> bitCount;
    } else if (byte === EQUALS) {
      bitCount = 0;
      paddedLength = length;
    } else if (byte > SPACE && paddedLength > 0) {
      return decoded.subarray(0, paddedLength);
    }
  }
  return decoded.subarray(0, length);
}

export function decodeQuotedPrintable(encoded: Buffer): Buffer {
  const decoded = Buffer.allocUnsafe(encoded.length);
  let length = 0;
  let contentLength = 0; // Without the spaces that transport may have added to the line (rule 3).
  for (let at = 0; at < encoded.length; at++) {
    let byte = encoded[at] ?? 0;
    if (isSpaceOrTab(byte)) {
      decoded[length++] = byte;
      continue;
    }
    if (byte === CR || byte === LF) {
      length = contentLength;
    } else if (byte === EQUALS) {
      const escaped = hexByteAt(encoded, at + 1);
      if (escaped >= 0) {
        byte = escaped;
        at += 2;
      } else {
        let next = at + 1;
        while (isSpaceOrTab(encoded[next]) || encoded[next] === CR) next++;
        if (next === encoded.length || encoded[next] === LF) {
          at = next; // A soft line break (rule 5).
          contentLength = length;
          continue;
        }
      }
    }
    decoded[length++] = byte;
    contentLength = length;
  }
  return decoded.subarray(0, contentLength);
}

/** The bytes of header text with escapes such as `=E9` (RFC 2047) or `%E9` (RFC 2231). */
export function unescapeHex(text: string, marker: '=' | '%'): Buffer {
  const bytes = Buffer.from(text);
  const markerByte = marker.charCodeAt(0);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] ?? 0;
    const escaped = byte === markerByte ? hexByteAt(bytes, at + 1) : -1;
    bytes[length++] = escaped >= 0 ? escaped : byte;
    if (escaped >= 0) at += 2;
  }
  return bytes.subarray(0, length);
}

/** Negative unless two hexadecimal digits stand there. */
function hexByteAt(bytes: Buffer, at: number): number {
  const high = HEX_DIGITS[bytes[at] ?? 0] ?? -1;
  const low = HEX_DIGITS[bytes[at + 1] ?? 0] ?? -1;
  return (high << 4) | low;
}

function digitValues(...alphabets: string[]): Int8Array {
  const values = new Int8Array(256).fill(-1);
  for (const alphabet of alphabets) {
    for (let digit = 0; digit < alphabet.length; digit++) values[alphabet.charCodeAt(digit)] = digit;
  }
  return values;
}
