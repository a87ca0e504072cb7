/** Header fields from values: the reverse of the parsed forms of RFC 8621 §4.1.2. */
import type { Address, AddressGroup } from '@postern/mime';
import { encodeWord, foldLines, quoteString } from 'nodemailer/lib/mime-funcs';
import MimeNode from 'nodemailer/lib/mime-node';

export interface Field {
  name: string;
  /** All that follows the colon, encoded and folded. */
  value: string;
}

const WORD_LENGTH = 52;
/** Printable ASCII in words that a line can hold, which no reader takes for an encoded word or trims. */
const isPlain = (text: string) => !/[^ -~]|=\?|^ | $|[^ ]{900}| {70}/.test(text);

/** A line break that is not followed by white space becomes a fold, so the value cannot end the field. */
export function rawField(name: string, value: string): Field {
  const lines = value.replaceAll('\0', '').split(/[\r\n]+/);
  const [first = '', ...rest] = lines;
  const folds = rest.filter((line) => line.trim() !== '').map((line) => (/^[ \t]/.test(line) ? line : ` ${line}`));
  return { name, value: [first, ...folds].join('\r\n') };
}

export function textField(name: string, text: string): Field {
  const line = text.replace(/[\r\n]+/g, ' ');
  return folded(name, isPlain(line) ? line : encoded(line));
}

export function addressField(name: string, addresses: Address[]): Field {
  return groupField(name, [{ name: null, addresses }]);
}

export function groupField(name: string, groups: AddressGroup[]): Field {
  const entries = groups.map((group) => {
    const members = group.addresses.map(formatMailbox).join(', ');
    return group.name === null ? members : `${phrase(group.name).replace(/\?=$/, '$& ')}:${members};`;
  });
  return folded(name, entries.filter(Boolean).join(', '));
}

export function messageIdField(name: string, ids: string[]): Field {
  return folded(name, ids.map(bracketed).join(' '));
}

export function urlField(name: string, urls: string[]): Field {
  return folded(name, urls.map(bracketed).join(', '));
}

/** `date` is RFC 3339, and its offset is kept. */
export function dateField(name: string, date: string): Field {
  const offset = /[+-]\d\d:\d\d$/.exec(date)?.[0] ?? '+00:00';
  const wallClock = new Date(`${date.slice(0, 19)}Z`).toUTCString();
  return folded(name, wallClock.replace('GMT', offset.replace(':', '')));
}

/** What is no address, as in a half-written draft, is kept as one quoted word. */
function formatMailbox({ name, email }: Address): string {
  const address = MimeNode.encodeHeaderValue('To', { address: email }).replace(/^<(.*)>$/, '$1');
  const spec = address || (email && quoteString(email.replace(/[\p{Cc}<>]+/gu, ' ')));
  return name ? `${phrase(name)} <${spec}>` : spec || '<>';
}

function phrase(name: string): string {
  if (!isPlain(name)) return encoded(name.replace(/[\r\n]+/g, ' '));
  return /^\w+( \w+)*$/.test(name) ? name : quoteString(name);
}

function encoded(text: string): string {
  return encodeWord(text.toWellFormed(), 'B', WORD_LENGTH);
}

function bracketed(text: string): string {
  return `<${text.replace(/[\s\p{Cc}<>]/gu, '')}>`;
}

function folded(name: string, value: string): Field {
  // The first word stays on the name's line, where some readers would otherwise see white space before the value.
  const lines = foldLines(`${name}:_${value}`, 76);
  return { name, value: ` ${lines.slice(name.length + 2)}` };
}
