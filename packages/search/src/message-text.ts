/** The text of a message that a search looks at. The index, the reading of candidates and snippets all take it from here. */
import { domainToUnicode } from 'node:url';
import { asText, decodeText, type Header, htmlToText, leaves, parseAttached, type Part } from '@postern/mime';
import type { Column } from './filter.ts';

export interface MessageText extends Record<Column, string> {
  /** The names and values of the headers of the message and its parts, but for values that have a column. */
  headers: string;
  /** The body goes on past the cap. */
  isCut: boolean;
  /** Attachments whose text takes a slow and wary reader. */
  documents: DocumentPart[];
}

interface DocumentPart {
  format: 'pdf' | 'docx';
  part: Part;
}

const MAX_BODY_LENGTH = 4 * 2 ** 20;
const MAX_ATTACHMENT_LENGTH = 2 ** 20;
const MAX_PARTS = 2000;

const HEADER_COLUMNS = new Map<string, Column>([
  ['subject', 'subject'],
  ['from', 'from'],
  ['to', 'to'],
  ['cc', 'cc'],
  ['bcc', 'bcc'],
  ['list-id', 'list'],
]);

const SIGNATURE_HEADERS = new Set([
  'dkim-signature',
  'x-google-dkim-signature',
  'arc-seal',
  'arc-message-signature',
  'authentication-results',
]);
const SIGNATURE_DATA = /(;\s*bh?=)[^;]*|(header\.b=)[^;\s]*/g;
const PUNYCODE_ADDRESS = /([^\s<>,"@]{1,64})@([\w.-]{0,253}xn--[\w.-]{1,253})/gi;
const DOCX = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

export function columnOf(headerKey: string): Column | undefined {
  return HEADER_COLUMNS.get(headerKey);
}

export function textOf(root: Part, maxBodyLength = MAX_BODY_LENGTH): MessageText {
  const text: MessageText = {
    body: '',
    subject: '',
    from: '',
    to: '',
    cc: '',
    bcc: '',
    list: '',
    filename: '',
    headers: '',
    isCut: false,
    documents: [],
  };
  for (const header of root.headers) {
    const column = columnOf(header.key);
    if (column) text[column] += `${withUnicodeAddresses(valueOf(header))}\n`;
    text.headers += column ? `${header.key}:\n` : lineOf(header);
  }

  // Attached messages add their leaves to the end, so that the message's own text is the last to meet the cap.
  const parts = leaves(root);
  for (const [index, part] of parts.entries()) {
    text.isCut ||= index === MAX_PARTS;
    if (index === MAX_PARTS) break;
    if (part !== root) text.headers += part.headers.map(lineOf).join('');
    if (part.filename) text.filename += `${part.filename}\n`;
    const attached = parseAttached(isSavedMessage(part) ? { ...part, type: 'message/rfc822' } : part);
    if (attached) parts.push(...leaves(attached));
    if (attached)
      text.body += attached.headers
        .filter(({ key }) => columnOf(key))
        .map(lineOf)
        .join('');
    else addContent(text, part, maxBodyLength - text.body.length);
  }
  return text;
}

/** A header's value, decoded. The base64 of a signature holds words only by chance, and is left out. */
export function valueOf({ key, value }: Header): string {
  return asText(SIGNATURE_HEADERS.has(key) ? value.replace(SIGNATURE_DATA, '$1$2') : value);
}

/** People know an address by its letters, and not by the punycode in which it is sent. */
export function withUnicodeAddresses(value: string): string {
  if (!/xn--/i.test(value)) return value;
  const addresses = value
    .matchAll(PUNYCODE_ADDRESS)
    .map(([, local, domain = '']) => `${local}@${domainToUnicode(domain)}`);
  return [value, ...addresses].join('\n');
}

function isSavedMessage({ type, filename }: Part): boolean {
  return type === 'application/octet-stream' && /\.eml$/i.test(filename ?? '');
}

/** How a leaf's content is read, if at all. Senders often give documents the type `application/octet-stream`. */
function formatOf({ type, filename }: Part): 'html' | 'plain' | DocumentPart['format'] | undefined {
  const extension = /\.(\w+)$/.exec(filename ?? '')?.[1]?.toLowerCase() ?? '';
  if (type === 'application/pdf' || extension === 'pdf') return 'pdf';
  if (type === DOCX || extension === 'docx') return 'docx';
  if (type === 'text/html' || ['htm', 'html'].includes(extension)) return 'html';
  const isPlain = /^(text|message)\//.test(type) || ['txt', 'csv', 'md', 'log', 'eml'].includes(extension);
  return isPlain ? 'plain' : undefined;
}

/** Whether a message that was read without its large parts lacks any whose text `textOf` would take. */
export function lacksText(outline: Part): boolean {
  const isEmpty = ({ raw, bodyStart, end }: Part) =>
    raw.subarray(bodyStart, end).every((byte) => byte === 13 || byte === 10);
  return leaves(outline).some((part) => ['html', 'plain'].includes(formatOf(part) ?? '') && isEmpty(part));
}

function addContent(text: MessageText, part: Part, room: number): void {
  const format = formatOf(part);
  if (format === undefined) return;
  if (format === 'pdf' || format === 'docx') return void text.documents.push({ format, part });

  const cap = part.disposition === 'attachment' ? Math.min(room, MAX_ATTACHMENT_LENGTH) : room;
  if (cap <= 0) return void (text.isCut = true);
  const decoded = decodeText(part, cap);
  text.body += `${format === 'html' ? htmlToText(decoded.text) : withWholeWords(part, decoded.text)}\n\n`;
  text.isCut ||= decoded.isTruncated;
}

/** With DelSp, a line that ends in a space may have been broken in the middle of a word (RFC 3676 §4.2). */
function withWholeWords({ params }: Part, text: string): string {
  const breaksWords = params.format?.toLowerCase() === 'flowed' && params.delsp?.toLowerCase() === 'yes';
  return breaksWords ? text.replace(/(?<!^--) \r?\n(?:>+ ?)?/gm, '') : text;
}

/** Most values hold nothing to decode, and folding is white space like any other. */
function lineOf(header: Header): string {
  const isPlain = !header.value.includes('=?') && !SIGNATURE_HEADERS.has(header.key);
  if (isPlain) return `${header.key}:${header.value}\n`;
  return `${header.key}: ${valueOf(header)}\n`;
}
