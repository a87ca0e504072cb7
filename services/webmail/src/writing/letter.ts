/** A letter is a message as the composer holds it: the user's own text apart from the quotation that follows it. */
import type { Attachment, Draft } from '../server/messages.ts';
import type { Address } from '../server/types.ts';

export interface Letter {
  from: Address;
  to: Address[];
  cc: Address[];
  bcc: Address[];
  subject: string;
  html: string;
  /** Kept out of the editor, which would flatten its tables and styles. */
  quoteHtml: string;
  attachments: Attachment[];
  inReplyTo?: string | null;
  references?: string[];
  replyTo?: Address[];
  /** Of a letter that is to be sent later. */
  sentAt?: string | undefined;
}

/** The class that most clients know to fold. */
export const QUOTE_OPENING = '<div class="gmail_quote">';
const BLOCKS = 'p, div, li, tr, h1, h2, h3, h4, pre, br';

export function letterOf(draft: Draft, fallbackFrom: Address): Letter {
  const { from, to, cc, bcc, replyTo, subject, attachments, inReplyTo, references } = draft;
  const whole = draft.bodyHtml ?? paragraphs(draft.bodyText ?? '');
  const cut = whole.includes(QUOTE_OPENING) ? whole.indexOf(QUOTE_OPENING) : whole.length;
  const html = whole.slice(0, cut).replaceAll(/<p( style="margin:0")?><br><\/p>/g, '<p></p>');
  return {
    from: from ?? fallbackFrom,
    to,
    cc,
    bcc,
    replyTo,
    subject,
    attachments,
    inReplyTo,
    references,
    html,
    quoteHtml: whole.slice(cut),
  };
}

/** The body of a request to /v1/drafts. */
export function compositionOf({ html, quoteHtml, ...fields }: Letter): object {
  // In the editor a paragraph is a line; in a mail client it would have margins, and an empty one would vanish.
  const own = html.replaceAll('<p></p>', '<p><br></p>').replaceAll('<p>', '<p style="margin:0">');
  const quoted = quoteHtml && `\n\n${textOf(quoteHtml)}`;
  return { ...fields, bodyHtml: own + quoteHtml, bodyText: textOf(html) + quoted };
}

export function paragraphs(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => `<p>${escapeHtml(line)}</p>`)
    .join('');
}

export function escapeHtml(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The plain alternative. A parsed document is inert: it runs and loads nothing. */
function textOf(html: string): string {
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  for (const link of body.querySelectorAll('a'))
    if (link.href && !link.href.includes(link.textContent)) link.append(` <${link.href}>`);
  for (const item of body.querySelectorAll('li')) item.prepend('- ');
  for (const block of body.querySelectorAll(BLOCKS)) if (!block.lastElementChild?.matches(BLOCKS)) block.after('\n');
  for (const quote of [...body.querySelectorAll('blockquote')].reverse()) {
    quote.textContent = `${quote.textContent.trim().replace(/^/gm, '> ')}\n`;
  }
  return body.textContent.trimEnd();
}
