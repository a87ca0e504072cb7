/** How mail clients mark the message that is being answered. */
const QUOTES = '.gmail_quote, .yahoo_quoted, .protonmail_quote, blockquote[type=cite]';
/** Outlook marks nothing. It writes a block of fields, each name in bold, and the old message after it. */
const OUTLOOK_FIELDS = /^\s*(From|Von|De|Van|Da)\s?:[^]{1,400}(Sent|Date|Gesendet|Envoyé|Enviado|Verzonden|Inviato)/;

/** Folds the quotation at the end of a message. One that the writer's own words follow is part of the answer. */
export function foldQuote(content: HTMLElement): void {
  const page = content.ownerDocument;
  const fields = findOutlookFields(content);
  const quote =
    fields ?? [...content.querySelectorAll(QUOTES)].findLast((each) => !each.parentElement?.closest(QUOTES));
  if (!quote) return;
  const before = page.createRange();
  before.selectNodeContents(content);
  const rest = before.cloneRange();
  before.setEndBefore(quote);
  rest.setStartBefore(quote);
  if (!before.toString().trim() || (!fields && rest.toString().trim() !== quote.textContent.trim())) return;

  const fold = Object.assign(page.createElement('details'), { className: 'postern-fold' });
  const summary = Object.assign(page.createElement('summary'), { textContent: '···', ariaLabel: 'Quoted text' });
  fold.append(summary, rest.extractContents());
  rest.insertNode(fold);
}

function findOutlookFields(content: HTMLElement): Element | undefined {
  const blocks = [...content.querySelectorAll('div[style*="border-top"], hr + div')];
  const block = blocks.find((each) => !each.closest(QUOTES) && OUTLOOK_FIELDS.test(each.textContent));
  return block?.previousElementSibling?.matches('hr') ? block.previousElementSibling : block;
}
