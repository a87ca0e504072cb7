/** For a server without 8BITMIME (RFC 6152 §3): the same content, with each eight-bit body encoded. */
import { isAscii, isUtf8 } from 'node:buffer';
import { decodeBody, lastHeader, parseAttached, parseMessage, type Part } from '@postern/mime';
import * as quotedPrintable from 'nodemailer/lib/qp';

const LINE_LENGTH = 76;

export function toSevenBit(bytes: Buffer): Buffer {
  return Buffer.concat(convert(parseMessage(bytes), { isMessage: true }));
}

function convert(part: Part, { isMessage }: { isMessage: boolean }): Buffer[] {
  const { raw, headerStart, bodyStart, end, type } = part;
  // Encoding what the author has signed would break that signature (RFC 1847 §2.1).
  if (isAscii(raw.subarray(bodyStart, end)) || type === 'multipart/signed') return [raw.subarray(headerStart, end)];

  const attached = parseAttached(part);
  const inner = attached?.raw === raw ? [attached] : part.children;
  if (inner.length === 0) {
    const encoding = type.startsWith('text/') ? 'quoted-printable' : 'base64';
    return [headerOf(part, encoding, isMessage), Buffer.from(encode(decodeBody(part), encoding, end === raw.length))];
  }
  const starts = [bodyStart, ...inner.map((each) => each.end)];
  const pieces = inner.flatMap((each, index) => [
    raw.subarray(starts[index], each.headerStart),
    ...convert(each, { isMessage: each === attached }),
  ]);
  return [headerOf(part, '7bit', isMessage), ...pieces, raw.subarray(starts.at(-1), end)];
}

function headerOf(part: Part, encoding: string, isMessage: boolean): Buffer {
  const { raw, headers, bodyStart, end } = part;
  const kept = headers.filter(({ key }) => key !== 'content-transfer-encoding');
  const added = [`Content-Transfer-Encoding: ${encoding}`];
  if (isMessage && !lastHeader(headers, 'mime-version')) added.push('MIME-Version: 1.0');
  if (part.type === 'text/plain' && !lastHeader(headers, 'content-type')) {
    const charset = isUtf8(raw.subarray(bodyStart, end)) ? 'utf-8' : 'unknown-8bit'; // RFC 1428
    added.push(`Content-Type: text/plain; charset=${charset}`);
  }
  const fields = kept.map((field) => raw.subarray(field.start, field.end));
  return Buffer.concat([...fields, Buffer.from(`${added.join('\r\n')}\r\n\r\n`)]);
}

/** The message's last line must be ended. Elsewhere the boundary that follows does that. */
function encode(content: Buffer, encoding: string, isLast: boolean): string {
  if (encoding === 'base64') {
    return content.toString('base64').replace(/.{76}(?=.)/g, '$&\r\n') + (isLast ? '\r\n' : '');
  }
  // A soft break must not leave a line that starts like a boundary.
  const text = quotedPrintable.wrap(quotedPrintable.encode(content).replaceAll('--', '=2D=2D'), LINE_LENGTH);
  return isLast && !text.endsWith('\r\n') ? `${text}=\r\n` : text;
}
