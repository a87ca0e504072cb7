/** A summary as its row holds it: a list without names, which were a quarter of its size. 0 is a field that is absent. */
import type { Address, Summary } from '@postern/mime';

type Ids = string[] | 0;
/** Each name, empty for none, followed by its address. */
type Addresses = string[] | 0;
/** Stands for an In-Reply-To that is just the last of References, as most are. */
const LAST_REFERENCE = 1;

export type StoredSummary = [
  subject: string | null,
  sentAt: string | null,
  from: Addresses,
  to: Addresses,
  cc: Addresses,
  bcc: Addresses,
  sender: Addresses,
  replyTo: Addresses,
  messageId: Ids,
  references: Ids,
  inReplyTo: Ids | typeof LAST_REFERENCE,
  preview: string,
];

/** The columns of `emails` that make a summary. */
export interface SummaryColumns {
  summary: StoredSummary;
  hasAttachment: boolean;
}

/** SQL for the text by which emails are sorted; null if they have none. */
export const SORT_TEXTS = {
  subject: 'emails.summary ->> 0',
  sentAt: 'emails.summary ->> 1',
  from: `coalesce(nullif(emails.summary -> 2 ->> 0, ''), emails.summary -> 2 ->> 1)`,
  to: `coalesce(nullif(emails.summary -> 3 ->> 0, ''), emails.summary -> 3 ->> 1)`,
};

export function packSummary(summary: Summary): StoredSummary {
  const { references, inReplyTo } = summary;
  const isLastReference = inReplyTo?.length === 1 && inReplyTo[0] === references?.at(-1);
  return [
    summary.subject ?? null,
    summary.sentAt ?? null,
    packAddresses(summary.from),
    packAddresses(summary.to),
    packAddresses(summary.cc),
    packAddresses(summary.bcc),
    packAddresses(summary.sender),
    packAddresses(summary.replyTo),
    summary.messageId ?? 0,
    references ?? 0,
    isLastReference ? LAST_REFERENCE : (inReplyTo ?? 0),
    summary.preview,
  ];
}

export function unpackSummary(stored: StoredSummary, hasAttachment = false): Summary {
  const [subject, sentAt, from, to, cc, bcc, sender, replyTo, messageId, references, inReplyTo, preview] = stored;
  const summary: Summary = { preview, hasAttachment };
  if (subject !== null) summary.subject = subject;
  if (sentAt !== null) summary.sentAt = sentAt;
  if (from) summary.from = unpackAddresses(from);
  if (to) summary.to = unpackAddresses(to);
  if (cc) summary.cc = unpackAddresses(cc);
  if (bcc) summary.bcc = unpackAddresses(bcc);
  if (sender) summary.sender = unpackAddresses(sender);
  if (replyTo) summary.replyTo = unpackAddresses(replyTo);
  if (messageId) summary.messageId = messageId;
  if (references) summary.references = references;
  if (inReplyTo) summary.inReplyTo = inReplyTo === LAST_REFERENCE ? (references || []).slice(-1) : inReplyTo;
  return summary;
}

/** The row with its summary unpacked. */
export function withSummary<Row extends SummaryColumns>(row: Row): Omit<Row, 'summary'> & { summary: Summary } {
  return { ...row, summary: unpackSummary(row.summary, row.hasAttachment) };
}

function packAddresses(addresses: Address[] | undefined): Addresses {
  return addresses?.flatMap(({ name, email }) => [name ?? '', email]) ?? 0;
}

function unpackAddresses(packed: string[]): Address[] {
  const addresses: Address[] = [];
  for (let at = 0; at < packed.length; at += 2)
    addresses.push({ name: packed[at] || null, email: packed[at + 1] ?? '' });
  return addresses;
}
