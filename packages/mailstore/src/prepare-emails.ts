import { type BlobShelf, type StagedBlob, stageBlobs } from '@postern/blobs';
import { baseSubject, leaves, type Part, summarize, type Summary } from '@postern/mime';
import { shortHash } from '@postern/platform';

/** A message whose bytes are stored, ready to become an email in any account of its shard. */
export interface PreparedEmail {
  blob: StagedBlob;
  size: number;
  summary: Summary;
  /** Messages that share a link share a thread. */
  links: number[];
}

const MAX_REFERENCES = 100;

/** The slow part of adding emails, done before any account is locked. */
export async function prepareEmails(shelf: BlobShelf, messages: Part[]): Promise<PreparedEmail[]> {
  if (messages.length === 0) return [];
  const contents = messages.map((message) => ({
    bytes: message.raw,
    stretches: leaves(message).map(({ bodyStart, end }) => ({ start: bodyStart, end })),
  }));
  const blobs = await stageBlobs(shelf, contents);
  return messages.flatMap((message, index) => {
    const blob = blobs[index];
    const summary = summarize(message);
    return blob ? { blob, size: message.raw.length, summary, links: linksOf(summary) } : [];
  });
}

/** RFC 8621 §3: two emails belong together if they share a message id and a base subject. */
export function linksOf({ messageId = [], inReplyTo = [], references = [], subject = '' }: Summary): number[] {
  // The first reference is the root of the conversation, and the last are its nearest ancestors.
  const ids = [
    ...messageId.slice(0, 1),
    ...references.slice(0, 1),
    ...[...references, ...inReplyTo].slice(-MAX_REFERENCES),
  ];
  const base = baseSubject(subject);
  return [...new Set(ids)].map((id) => shortHash(`${id}\n${base}`));
}
