import { isAscii } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { buildHeaderValue } from 'nodemailer/lib/mime-funcs';
import MimeNode from 'nodemailer/lib/mime-node';
import { dateField, type Field, messageIdField } from './fields.ts';

interface Described {
  /** Such as `text/plain`, without parameters. */
  type: string;
  /** Of Content-Type. The boundary, and the charset of a string, are chosen here. */
  params?: Record<string, string> | undefined;
  name?: string | null | undefined;
  disposition?: string | null | undefined;
  /** Without angle brackets. */
  cid?: string | null | undefined;
  /** Any others, except Content-Type and Content-Transfer-Encoding. */
  fields?: Field[] | undefined;
}

export interface Leaf extends Described {
  /** A string is text, whose lines may end in any way. A buffer is kept byte for byte. */
  content: string | Buffer;
}

export interface Multipart extends Described {
  subParts: BodyPart[];
}

export type BodyPart = Leaf | Multipart;

/** Date, MIME-Version and a Message-ID in `domain` are added if they are missing. Bcc is kept. */
export function buildMessage(fields: Field[], body: BodyPart, domain: string): Promise<Buffer> {
  const given = [...fields, ...(body.fields ?? [])];
  const missing = [
    dateField('Date', new Date().toISOString()),
    messageIdField('Message-ID', [`${randomUUID()}@${domain}`]),
    { name: 'MIME-Version', value: ' 1.0' },
  ].filter(({ name }) => !hasField(given, name));

  // Below a root of its own, nodemailer adds no fields to ours.
  const node = nodeOf({ ...body, fields: [...given, ...missing] }, new MimeNode());
  const output = new PassThrough();
  // Not `build`, which would add a line break to the user's text.
  node.stream(output, {}, (error) => (error ? output.destroy(error) : output.end()));
  return buffer(output);
}

/** Writes fields as they are given. MimeNode alone would respell them, and drop those that are empty. */
class FieldNode extends MimeNode {
  fields: Field[] = [];

  override buildHeaders(): string {
    return [...this.fields.map(({ name, value }) => `${name}:${value}`), super.buildHeaders()].join('\r\n');
  }
}

function nodeOf(part: BodyPart, rootNode: MimeNode): MimeNode {
  const { boundary: _, ...params } = part.params ?? {};
  if ('content' in part && typeof part.content === 'string') params.charset = 'utf-8';
  const fields = part.fields ?? [];
  const hasOwnDisposition = hasField(fields, 'Content-Disposition');
  if (part.name && hasOwnDisposition) params.name = part.name;

  const filename = hasOwnDisposition ? undefined : (part.name ?? undefined);
  const node = new FieldNode(buildHeaderValue({ value: part.type, params }), { rootNode, filename });
  node.fields = part.cid ? [...fields, messageIdField('Content-ID', [part.cid])] : fields;
  if (part.disposition) node.setHeader('Content-Disposition', part.disposition);

  if ('subParts' in part) for (const child of part.subParts) node.appendChild(nodeOf(child, rootNode));
  else setContent(node, part);
  return node;
}

function setContent(node: MimeNode, { type, content }: Leaf): void {
  if (typeof content === 'string') {
    node.setContent(content.toWellFormed().replace(/\r\n?|\n/g, '\r\n'));
    if (!type.startsWith('text/')) node.setHeader('Content-Transfer-Encoding', 'base64');
    return;
  }
  // RFC 2046 §5.2.1: an attached message is not encoded, if mail can carry its lines as they are.
  const lines = type.startsWith('message/') ? asMailLines(content) : null;
  node.setContent(lines ?? content);
  if (!lines) node.setHeader('Content-Transfer-Encoding', 'base64');
  else if (!isAscii(lines)) node.setHeader('Content-Transfer-Encoding', '8bit');
}

/** With CRLF line ends. Null if it has NUL, a lone CR, or a line longer than SMTP allows. */
function asMailLines(content: Buffer): Buffer | null {
  const text = content.toString('latin1').replace(/\r?\n/g, '\r\n');
  return content.includes(0) || /\r(?!\n)|^.{999}/m.test(text) ? null : Buffer.from(text, 'latin1');
}

function hasField(fields: Field[], name: string): boolean {
  return fields.some((field) => field.name.toLowerCase() === name.toLowerCase());
}
