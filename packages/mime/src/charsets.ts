/** Bytes to text, by the charset names that mail uses. Never throws: what cannot be read becomes U+FFFD. */
import { isUtf8 } from 'node:buffer';
import { decode, encodingExists } from 'iconv-lite';

/** Names that say nothing about 8-bit bytes (RFC 2045 section 5.2, RFC 1428). */
const UNLABELLED = /^(?:(?:us-?)?ascii|ansi_x3\.4-1968|unknown-8bit|x-unknown|default(?:_charset)?|)$/i;

/** iconv-lite also answers to these, which are not charsets. */
const TRANSFER_CODECS = /base64|hex/i;

/** Null when the charset is unknown. Names mean what they do on the web: `iso-8859-1` is Windows-1252. */
export function decodeCharset(bytes: Buffer, charset: string): string | null {
  if (!isKnownCharset(charset)) return null;
  if (UNLABELLED.test(charset.trim())) return decodeUnlabelled(bytes);
  // On the web, a line that ends in two-byte mode spoils the next. In mail each line starts in ASCII (RFC 1468).
  if (/iso-?2022-?jp/i.test(charset)) return new TextDecoder('iso-2022-jp').decode(bytes);
  // On the web, UTF-16 is always little-endian. In mail it can be either (RFC 2781 section 4.3).
  const isBigEndian = /^\s*utf-?16\s*$/i.test(charset) && (bytes[0] === 0 || (bytes[0] === 0xfe && bytes[1] === 0xff));
  return decode(bytes, isBigEndian ? 'utf-16be' : charset).toWellFormed();
}

export function isKnownCharset(charset: string): boolean {
  return UNLABELLED.test(charset.trim()) || (encodingExists(charset) && !TRANSFER_CODECS.test(charset));
}

/** For bytes that name no charset: UTF-8 (RFC 6532) if they are, else the body's charset, else Western. */
export function decodeUnlabelled(bytes: Buffer, bodyCharset?: string): string {
  if (isUtf8(bytes)) return bytes.toString();
  const isOfUse = bodyCharset && !/utf|ucs|unicode|2022/i.test(bodyCharset);
  return (isOfUse && decodeCharset(bytes, bodyCharset)) || decode(bytes, 'windows-1252');
}
