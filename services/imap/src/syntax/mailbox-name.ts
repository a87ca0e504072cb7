/** Mailbox names on the wire: UTF-8 for a client that has enabled it, and else modified UTF-7 (RFC 3501 §5.1.3). */
import { isUtf8 } from 'node:buffer';
import { Bad } from '../errors.ts';
import type { Arguments } from './arguments.ts';
import { astring, quoted, utf8 } from './strings.ts';

export interface Dialect {
  readonly speaksUtf8: boolean;
}

export function parseMailboxName(args: Arguments, dialect: Dialect): string {
  return decodeName(args.astring(), dialect);
}

/** A name that is not valid modified UTF-7, such as `R&D`, means what it says. */
export function decodeName(bytes: Buffer, { speaksUtf8 }: Dialect): string {
  if (!isUtf8(bytes)) throw new Bad('The mailbox name is not UTF-8.');
  const text = bytes.toString();
  const decoded = speaksUtf8 ? text : fromUtf7(text);
  const isValid = decoded.isWellFormed() && !decoded.includes('\0') && (speaksUtf8 || toUtf7(decoded) === text);
  return (isValid ? decoded : text).normalize('NFC');
}

export function formatMailboxName(path: string, { speaksUtf8 }: Dialect): string {
  if (speaksUtf8 && /[^ -~]/.test(path)) return quoted(utf8(path));
  return astring(speaksUtf8 ? path : toUtf7(path));
}

function toUtf7(text: string): string {
  return text.replace(/&|[^ -~]+/g, (run) => {
    const digits = run === '&' ? '' : Buffer.from(run, 'utf16le').swap16().toString('base64');
    return `&${digits.replaceAll('=', '').replaceAll('/', ',')}-`;
  });
}

function fromUtf7(text: string): string {
  return text.replace(/&([A-Za-z0-9+,]*)-/g, (run, digits: string) => {
    if (digits === '') return '&';
    const bytes = Buffer.from(digits.replaceAll(',', '/'), 'base64');
    return bytes.length % 2 === 0 ? bytes.swap16().toString('utf16le') : run;
  });
}
