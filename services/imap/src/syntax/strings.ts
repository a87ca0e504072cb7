/** Strings in responses. Like all output, they have one character for each byte. */

const NOT_ASCII = /[^\0-\x7f]/;
const QUOTABLE = /^[\t -~]{0,1024}$/;

export function utf8(text: string): string {
  return NOT_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text;
}

export function quoted(bytes: string): string {
  return `"${bytes.replace(/["\\]/g, '\\$&')}"`;
}

export function nstring(bytes: string | null | undefined): string {
  if (bytes == null) return 'NIL';
  return QUOTABLE.test(bytes) ? quoted(bytes) : `{${bytes.length}}\r\n${bytes}`;
}

export function astring(bytes: string): string {
  return /^[\w.-]+$/.test(bytes) && bytes.toUpperCase() !== 'NIL' ? bytes : nstring(bytes);
}
