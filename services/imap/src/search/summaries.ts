/** What sorting and threading need of each message (RFC 5256 §2), kept as long as its entry is. */
import type { Entry, MailboxView } from '@postern/mailstore';
import { baseSubject, type Summary, unicodeCasemap } from '@postern/mime';
import { DAY_MS } from '@postern/platform';
import { splitAddress } from '../fetch/envelope.ts';

export interface SortSummary {
  /** The Date field, or else the time of arrival. */
  sentAt: number;
  /** The day on the sender's calendar. */
  sentOn: number;
  subject: string;
  isReply: boolean;
  from: string;
  messageId: string | undefined;
  references: string[];
}

const EMAILS_PER_QUERY = 2000;
const known = new WeakMap<Entry, SortSummary>();

export async function loadSummaries(view: MailboxView, entries: Entry[]): Promise<(entry: Entry) => SortSummary> {
  const missing = entries.filter((entry) => !known.has(entry));
  for (let start = 0; start < missing.length; start += EMAILS_PER_QUERY) {
    const batch = new Map(missing.slice(start, start + EMAILS_PER_QUERY).map((entry) => [entry.key, entry]));
    for (const { key, summary } of await view.reader.emails([...batch.keys()])) {
      const entry = batch.get(key);
      if (entry) known.set(entry, summaryOf(entry, summary));
    }
  }
  return (entry) => known.get(entry) ?? summaryOf(entry, {});
}

function summaryOf({ receivedAt }: Entry, summary: Partial<Summary>): SortSummary {
  const { sentAt, subject = '', from, messageId, references = [], inReplyTo = [] } = summary;
  const base = unicodeCasemap(baseSubject(subject));
  const untagged = unicodeCasemap(
    subject
      .replace(/\s+/g, ' ')
      .replace(/^(?: ?\[[^[\]:]*\])+/, '')
      .trim(),
  );
  return {
    sentAt: sentAt === undefined ? receivedAt : Date.parse(sentAt),
    sentOn: sentAt === undefined ? Math.floor(receivedAt / DAY_MS) * DAY_MS : Date.parse(sentAt.slice(0, 10)),
    subject: base,
    isReply: untagged.length > base.length,
    from: unicodeCasemap(splitAddress(from?.[0]?.email ?? '')[0]),
    messageId: messageId?.[0],
    references: references.length > 0 ? references : inReplyTo.slice(0, 1),
  };
}
