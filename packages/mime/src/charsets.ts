/** Bytes to text, by the charset names that mail uses. Never throws: what cannot be read becomes U+FFFD. */
import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

type Decoder = (bytes: Buffer) => string;

/** Names that say nothing about 8-bit bytes (RFC 2045 section 5.2, RFC 1428). */
const UNLABELLED = /^(?:(?:us-?)?ascii|ansi_x3\.4-1968|unknown-8bit|x-unknown|default(?:_charset)?|)$/;

/** iconv-lite also answers to these, which are not charsets. */
const TRANSFER_CODECS = /base64|hex|internal|constructor|proto/;

const MAX_REMEMBERED = 256;
const decoders = new Map<string, Decoder | null>();

/** Null when the charset is unknown. */
export function decodeCharset(bytes: Buffer, charset: string): string | null {
  return decoderFor(charset)?.(bytes) ?? null;
}

export function isKnownCharset(charset: string): boolean {
  return decoderFor(charset) !== null;
}

/** For bytes that name no charset: UTF-8 (RFC 6532) if they are, else the body's charset, else Western. */
export function decodeUnlabelled(bytes: Buffer, bodyCharset?: string): string {
  if (isUtf8(bytes)) return bytes.toString();
  const isOfUse = bodyCharset && !/utf|ucs|unicode|2022/i.test(bodyCharset);
  return (isOfUse && decodeCharset(bytes, bodyCharset)) || iconv.decode(bytes, 'windows-1252');
}

function decoderFor(charset: string): Decoder | null {
  let decoder = decoders.get(charset);
  if (decoder === undefined) {
    if (charset.length > 64) return null;
    if (decoders.size >= MAX_REMEMBERED) decoders.clear();
    decoder = createDecoder(charset.trim().toLowerCase());
    decoders.set(charset, decoder);
  }
  return decoder;
}

/**
 * The web's labels say what senders mean (`iso-8859-1` is Windows-1252, `ks_c_5601-1987` is Korean), while iconv-lite
 * has the Windows extensions that Node's tables lack, and UTF-7. Only Node has ISO-2022-JP.
 */
function createDecoder(label: string): Decoder | null {
  if (UNLABELLED.test(label)) return (bytes) => decodeUnlabelled(bytes);

  const web = label === 'utf-16' ? null : webDecoder(label); // The web's UTF-16 ignores a big-endian mark.
  const name = web?.encoding === 'gbk' ? 'gb18030' : (web?.encoding ?? label); // As the web decodes it.
  if (name !== 'utf-8' && !TRANSFER_CODECS.test(name) && iconv.encodingExists(name)) {
    const extendsAscii = /^(?:windows|iso-8859)-/.test(name);
    return (bytes) => (extendsAscii && isAscii(bytes) ? bytes.toString() : iconv.decode(bytes, name).toWellFormed());
  }
  return web && ((bytes) => web.decode(bytes));
}

function webDecoder(label: string) {
  try {
    return new TextDecoder(label);
  } catch {
    return null;
  }
}
