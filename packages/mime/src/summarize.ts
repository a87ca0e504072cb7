/**
 * What a list of messages shows of one, in JMAP's words. Every string is well-formed and free of NUL, so that
 * PostgreSQL takes it as json, and the size is bounded; the whole of a longer field stays in the message.
 */
import { asAddresses, type Address } from './addresses.ts';
import { bodyLists, isSpareBody } from './body-lists.ts';
import { asDate } from './date.ts';
import { cutText } from './decode-text.ts';
import { asMessageIds, asText } from './header-forms.ts';
import { lastHeader } from './headers.ts';
import type { Part } from './part.ts';
import { preview } from './preview.ts';

/** A field that is absent, or that cannot be read, is left out. */
export interface Summary {
  messageId?: string[];
  inReplyTo?: string[];
  references?: string[];
  sender?: Address[];
  from?: Address[];
  to?: Address[];
  cc?: Address[];
  bcc?: Address[];
  replyTo?: Address[];
  subject?: string;
  /** RFC 3339, with the sender's offset. */
  sentAt?: string;
  preview: string;
  hasAttachment: boolean;
}

const ID_FIELDS = [
  ['messageId', 'message-id'],
  ['inReplyTo', 'in-reply-to'],
  ['references', 'references'],
] as const;

const ADDRESS_FIELDS = [
  ['sender', 'sender'],
  ['from', 'from'],
  ['to', 'to'],
  ['cc', 'cc'],
  ['bcc', 'bcc'],
  ['replyTo', 'reply-to'],
] as const;

const MAX_SUBJECT_LENGTH = 32_768;
const MAX_STRING_LENGTH = 16_384;
const MAX_ADDRESS_FIELD_LENGTH = 262_144;
const MAX_ADDRESSES = 2000;
const MAX_IDS = 500;

const SIGNATURE = /^application\/(?:pgp|(?:x-)?pkcs7)-signature$/;

export function summarize(root: Part): Summary {
  const lists = bodyLists(root);
  const summary: Summary = { preview: preview(lists), hasAttachment: lists.attachments.some(isDownload) };

  for (const [property, key] of ID_FIELDS) {
    const header = lastHeader(root.headers, key);
    const ids = header && asMessageIds(header.value);
    if (ids) summary[property] = boundedIds(ids);
  }
  for (const [property, key] of ADDRESS_FIELDS) {
    const header = lastHeader(root.headers, key);
    if (header) summary[property] = boundedAddresses(header.value);
  }

  const subject = lastHeader(root.headers, 'subject');
  if (subject) summary.subject = cutText(asText(subject.value), MAX_SUBJECT_LENGTH);

  const date = lastHeader(root.headers, 'date');
  const sentAt = date && asDate(date.value);
  if (sentAt) summary.sentAt = sentAt;
  return summary;
}

/** Keeps the thread's root and the nearest ancestors. */
function boundedIds(ids: string[]): string[] {
  const kept = ids.length > MAX_IDS ? ids.toSpliced(1, ids.length - MAX_IDS) : ids;
  return kept.map((id) => cutText(id, MAX_STRING_LENGTH));
}

function boundedAddresses(value: string): Address[] {
  const addresses = asAddresses(cutText(value, MAX_ADDRESS_FIELD_LENGTH)).slice(0, MAX_ADDRESSES);
  return addresses.map(({ name, email }) => ({
    name: name && cutText(name, MAX_STRING_LENGTH),
    email: cutText(email, MAX_STRING_LENGTH),
  }));
}

/**
 * Signatures and the pictures of an HTML body are not something to download. A named file is, even when marked
 * inline, which is how Apple Mail sends documents.
 */
function isDownload(part: Part): boolean {
  if (SIGNATURE.test(part.type) || isSpareBody(part)) return false;
  if (part.disposition === 'attachment') return true;
  if (part.cid !== null && part.type.startsWith('image/')) return false;
  return part.disposition !== 'inline' || part.filename !== null || part.type.startsWith('message/');
}
