/**
 * Decodes the encoded words of RFC 2047. Like mail clients, it also takes words that touch other text or hold a
 * space, because senders write them. A word in an unknown charset stays as written.
 */
import { decodeCharset, isKnownCharset } from './charsets.ts';
import { decodeBase64, unescapeHex } from './transfer-encodings.ts';

/** Neighbouring words in one charset: senders split a character's bytes between them. */
interface Run {
  charset: string;
  chunks: Buffer[];
}

const ENCODED_WORD = /=\?([\w.:-]{1,40})(?:\*[\w-]{0,40})?\?([bq])\?([^?]*)\?=/gi;
const ESCAPE = 0x1b;

export function decodeWords(text: string): string {
  if (!text.includes('=?')) return text;

  let decoded = '';
  let position = 0;
  let run: Run = { charset: 'utf-8', chunks: [] };
  for (const match of text.matchAll(ENCODED_WORD)) {
    const [word, label = '', encoding = '', payload = ''] = match;
    const charset = label.toLowerCase();
    if (!isKnownCharset(charset)) continue;

    const bytes = wordBytes(encoding, payload);
    const between = text.slice(position, match.index);
    const isAdjacent = run.chunks.length > 0 && between.trim() === '';
    position = match.index + word.length;

    // A word that opens with an ISO 2022 escape stands alone: two escapes in a row are an error.
    if (isAdjacent && run.charset === charset && bytes[0] !== ESCAPE) {
      run.chunks.push(bytes);
    } else {
      decoded += decodeRun(run) + (isAdjacent ? '' : between);
      run = { charset, chunks: [bytes] };
    }
  }
  return decoded + decodeRun(run) + text.slice(position);
}

/** Encoded control characters are dropped (RFC 8621 section 4.1.2.2); a tab still parts two words. */
export function dropControls(text: string): string {
  return text.replaceAll('\t', ' ').replace(/\p{Cc}/gu, '');
}

function wordBytes(encoding: string, payload: string): Buffer {
  if (encoding.toLowerCase() === 'b') return decodeBase64(Buffer.from(payload));
  return unescapeHex(payload.replaceAll('_', ' '), '=');
}

function decodeRun(run: Run): string {
  return dropControls(decodeCharset(Buffer.concat(run.chunks), run.charset) ?? '');
}
