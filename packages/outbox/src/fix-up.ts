/** What a submission server does to a message before it is signed (RFC 6409 §8). Nothing changes it afterwards. */
import { randomUUID } from 'node:crypto';
import { formatDate, type Header, parseHeaders } from '@postern/mime';
import { SendRefusal } from './model.ts';

const BYTE_ORDER_MARK = Buffer.from([0xef, 0xbb, 0xbf]);
/** Bcc is for the sender's eyes, and Return-Path is written by the last hop. */
const PRIVATE_FIELDS = new Set(['bcc', 'resent-bcc', 'return-path']);

/** Ends every line in CRLF, as it will on the wire. */
export function withCrlf(content: Buffer): Buffer {
  const text = content.toString('latin1');
  if (text.endsWith('\r\n') && !/\r(?!\n)|(?<!\r)\n/.test(text)) return content;
  const mended = text.replace(/\r\n?|\n/g, '\r\n');
  return Buffer.from(mended.endsWith('\r\n') ? mended : `${mended}\r\n`, 'latin1');
}

/** Adds From, Date and Message-ID where they are missing, and the empty line that ends the header. */
export function complete(
  given: Buffer,
  { from, domain, date }: { from: string; domain: string; date: number },
): Buffer {
  const content = withCrlf(given.subarray(0, 3).equals(BYTE_ORDER_MARK) ? given.subarray(3) : given);
  const headers = parseHeaders(content);
  // Programs disagree on where such a header ends, so we could not vouch for its From or find every Bcc.
  if (headers.some(({ start }, index) => start !== (headers[index - 1]?.end ?? 0)) || spillsBcc(content, headers)) {
    throw new SendRefusal('invalidEmail', 'The message header has a line that is not a header field.');
  }

  const lacks = (key: string) => !headers.some((header) => header.key === key);
  const headerEnd = headers.at(-1)?.end ?? 0;
  const added = [
    lacks('from') ? `From: ${from}\r\n` : '',
    lacks('date') ? `Date: ${formatDate(date)}\r\n` : '',
    lacks('message-id') ? `Message-ID: <${randomUUID()}@${domain}>\r\n` : '',
    content.toString('latin1', headerEnd, headerEnd + 2) === '\r\n' ? '' : '\r\n',
  ].join('');
  if (added === '') return content;
  return Buffer.concat([content.subarray(0, headerEnd), Buffer.from(added), content.subarray(headerEnd)]);
}

/** Text straight after the last field becomes the body, which would show the rest of a Bcc to every recipient. */
function spillsBcc(content: Buffer, headers: Header[]): boolean {
  const last = headers.at(-1);
  if (!last || !PRIVATE_FIELDS.has(last.key)) return false;
  return content.subarray(last.end, content.indexOf('\n', last.end)).includes('@');
}

/** The same buffer, if there is nothing to take out. */
export function withoutPrivateFields(content: Buffer, headers: Header[]): Buffer {
  return without(
    content,
    headers.filter(({ key }) => PRIVATE_FIELDS.has(key)),
  );
}

export function without(content: Buffer, fields: Header[]): Buffer {
  if (fields.length === 0) return content;
  const starts = [0, ...fields.map(({ end }) => end)];
  return Buffer.concat(starts.map((start, index) => content.subarray(start, fields[index]?.start)));
}
