import type { Address } from '@postern/mime';
import { type BodyPart, buildMessage, type Leaf } from './build-message.ts';
import { addressField, type Field, messageIdField, textField } from './fields.ts';

/** An everyday message. Lists that are empty are left out. */
export interface Composition {
  /** For the Message-ID. */
  domain: string;
  from?: Address[] | undefined;
  to?: Address[] | undefined;
  cc?: Address[] | undefined;
  bcc?: Address[] | undefined;
  replyTo?: Address[] | undefined;
  subject?: string | undefined;
  inReplyTo?: string[] | undefined;
  references?: string[] | undefined;
  fields?: Field[] | undefined;
  text?: string | undefined;
  html?: string | undefined;
  attachments?: Leaf[] | undefined;
}

export function composeMessage(given: Composition): Promise<Buffer> {
  const { from, to, cc, bcc, replyTo, subject, inReplyTo, references, text, html } = given;
  const addresses = Object.entries({ From: from, To: to, Cc: cc, Bcc: bcc, 'Reply-To': replyTo });
  const ids = Object.entries({ 'In-Reply-To': inReplyTo, References: references });
  const fields = [
    ...addresses.flatMap(([name, list]) => (list?.length ? addressField(name, list) : [])),
    ...(subject === undefined ? [] : [textField('Subject', subject)]),
    ...ids.flatMap(([name, list]) => (list?.length ? messageIdField(name, list) : [])),
    ...(given.fields ?? []),
  ];
  const body = arrangeBody(
    text === undefined ? undefined : { type: 'text/plain', content: text },
    html === undefined ? undefined : { type: 'text/html', content: html },
    given.attachments ?? [],
  );
  return buildMessage(fields, body, given.domain);
}

/** The usual tree: mixed[alternative[text, related[html, its pictures]], files], without the levels that it can spare. */
export function arrangeBody(text: BodyPart | undefined, html: BodyPart | undefined, attachments: BodyPart[]): BodyPart {
  const isEmbedded = ({ cid, disposition }: BodyPart) => Boolean(html && cid && disposition !== 'attachment');
  const embedded = attachments.filter(isEmbedded).map((part) => withDisposition(part, 'inline'));
  const files = attachments.filter((part) => !isEmbedded(part)).map((part) => withDisposition(part, 'attachment'));

  const related = group('related', [html, ...embedded], { type: 'text/html' });
  const body = group('alternative', [text, related]);
  if (files.length > 0) return { type: 'multipart/mixed', subParts: body ? [body, ...files] : files };
  return body ?? { type: 'text/plain', content: '' };
}

function group(subtype: string, parts: (BodyPart | undefined)[], params = {}): BodyPart | undefined {
  const subParts = parts.filter((part) => part !== undefined);
  return subParts.length > 1 ? { type: `multipart/${subtype}`, params, subParts } : subParts[0];
}

function withDisposition(part: BodyPart, fallback: string): BodyPart {
  const isDisposed = part.disposition || part.fields?.some(({ name }) => /^content-disposition$/i.test(name));
  return isDisposed ? part : { ...part, disposition: fallback };
}
