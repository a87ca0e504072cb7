/** The content of a message, as text and as HTML that is safe to show. */
import { sanitizeHtml, textToHtml } from '@postern/html';
import { type BodyLists, decodeText, htmlToText, type Part } from '@postern/mime';
import type { Attachment } from './attachments.ts';

export interface BodyOptions {
  /** For the text, and again for the HTML. */
  maxBytes: number;
  /** Where a picture on the web is to be loaded from; without this it is left out. */
  remoteUrlOf: ((url: string) => string) | undefined;
  files: Attachment[];
}

/** A message can have a thousand parts, each within the sanitiser's limits. */
const MAX_HTML_PARTS = 20;

export function describeBody({ textBody, htmlBody }: BodyLists, options: BodyOptions) {
  const urlsByCid = new Map(options.files.map(({ contentId, url }) => [contentId, url]));
  const sources = {
    inline: (cid: string) => urlsByCid.get(cid),
    remote: (url: string) => options.remoteUrlOf?.(url),
  };

  const plain = readTexts(textBody, options.maxBytes);
  const rich = readTexts(htmlBody.some(({ type }) => type === 'text/html') ? htmlBody : [], options.maxBytes);
  const pieces = rich.texts.map((piece, index) => {
    const safe = piece.isHtml && index < MAX_HTML_PARTS ? sanitizeHtml(piece.text, sources) : null;
    return safe ?? { html: textToHtml(textOf(piece)), css: '', hasRemoteImages: false };
  });
  return {
    bodyText: plain.texts.map(textOf).join('\n'),
    bodyHtml: pieces.length > 0 ? pieces.map(({ html }) => html).join('') : null,
    bodyCss: pieces.map(({ css }) => css).join(''),
    hasRemoteImages: pieces.some(({ hasRemoteImages }) => hasRemoteImages),
    isTruncated: plain.isTruncated || rich.isTruncated,
  };
}

function readTexts(parts: Part[], maxBytes: number) {
  const texts: { text: string; isHtml: boolean }[] = [];
  let room = maxBytes;
  for (const part of parts.filter(({ type }) => type.startsWith('text/'))) {
    if (room <= 0) return { texts, isTruncated: true };
    const { text, isTruncated } = decodeText(part, room);
    texts.push({ text, isHtml: part.type === 'text/html' });
    if (isTruncated) return { texts, isTruncated };
    room -= text.length;
  }
  return { texts, isTruncated: false };
}

function textOf({ text, isHtml }: { text: string; isHtml: boolean }): string {
  return isHtml ? htmlToText(text) : text;
}
