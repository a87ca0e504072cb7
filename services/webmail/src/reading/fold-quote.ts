/** How mail clients mark the message that is being answered. */
const QUOTES = '.gmail_quote, .yahoo_quoted, .protonmail_quote, blockquote[type=cite]';

/** Folds the quotation at the end of a message. One that the writer's own words follow is part of the answer. */
export function foldQuote(content: HTMLElement): void {
  const page = content.ownerDocument;
  const quote = [...content.querySelectorAll(QUOTES)].findLast((each) => !each.parentElement?.closest(QUOTES));
  if (!quote) return;
  const before = page.createRange();
  before.selectNodeContents(content);
  const after = before.cloneRange();
  before.setEndBefore(quote);
  after.setStartAfter(quote);
  if (!before.toString().trim() || after.toString().trim()) return;

  const fold = Object.assign(page.createElement('details'), { className: 'postern-fold' });
  const summary = Object.assign(page.createElement('summary'), { textContent: '···', ariaLabel: 'Quoted text' });
  quote.replaceWith(fold);
  fold.append(summary, quote);
}
