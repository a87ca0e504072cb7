/** Sorts the leaves of a message into what to show as text, as HTML and as attachments (RFC 8621 section 4.1.4). */
import type { Part } from './part.ts';

export interface BodyLists {
  textBody: Part[];
  htmlBody: Part[];
  attachments: Part[];
}

/** Within one branch of an alternative, the list for the other format is null. */
interface OpenLists {
  textBody: Part[] | null;
  htmlBody: Part[] | null;
  attachments: Part[];
}

export function bodyLists(root: Part): BodyLists {
  const lists: BodyLists = { textBody: [], htmlBody: [], attachments: [] };
  sortParts([root], 'multipart/mixed', false, lists);
  return lists;
}

function sortParts(parts: Part[], parentType: string, inAlternative: boolean, lists: OpenLists): void {
  let { textBody, htmlBody } = lists;
  const { attachments } = lists;

  for (const [index, part] of parts.entries()) {
    if (part.type === 'multipart/alternative') {
      sortAlternatives(part.children, { textBody, htmlBody, attachments });
    } else if (part.children.length > 0) {
      sortParts(part.children, part.type, inAlternative, { textBody, htmlBody, attachments });
    } else if (!isInline(part, index, parentType)) {
      attachments.push(part);
    } else if (parentType === 'multipart/alternative') {
      const list = part.type === 'text/plain' ? textBody : htmlBody;
      (list && !isMedia(part) ? list : attachments).push(part);
    } else {
      if (inAlternative && part.type === 'text/plain') htmlBody = null;
      if (inAlternative && part.type === 'text/html') textBody = null;
      textBody?.push(part);
      htmlBody?.push(part);

      // The RFC's algorithm would leave a text part that suits neither list out of all three.
      const isOffered = isMedia(part) ? !textBody || !htmlBody : !textBody && !htmlBody;
      if (isOffered) attachments.push(part);
    }
  }
}

/** Where the sender gave only one format, it serves for both. */
function sortAlternatives(parts: Part[], lists: OpenLists): void {
  const { textBody, htmlBody } = lists;
  const textStart = textBody?.length ?? 0;
  const htmlStart = htmlBody?.length ?? 0;
  sortParts(parts, 'multipart/alternative', true, lists);
  if (!textBody || !htmlBody) return;

  if (textBody.length === textStart) textBody.push(...htmlBody.slice(htmlStart));
  else if (htmlBody.length === htmlStart) htmlBody.push(...textBody.slice(textStart));
}

function isInline(part: Part, index: number, parentType: string): boolean {
  if (part.disposition === 'attachment') return false;
  if (part.type !== 'text/plain' && part.type !== 'text/html' && !isMedia(part)) return false;
  if (index === 0) return true;
  return parentType !== 'multipart/related' && (isMedia(part) || !part.filename);
}

/** The body once more, for Gmail's or a watch's display. The RFC's algorithm takes it for an attachment. */
export function isSpareBody({ type, filename, disposition }: Part): boolean {
  return (type === 'text/x-amp-html' || type === 'text/watch-html') && !filename && disposition !== 'attachment';
}

function isMedia(part: Part): boolean {
  return /^(?:image|audio|video)\//.test(part.type);
}
