/** So few characters stand before the first mark that it shows even in a narrow row. */
const LEAD = /^[^<]{8,}? (?=[^<]{0,16}<mark>)/;

/** A search snippet (RFC 8621 §5). It is read as text and marks, and never put into the page as HTML. */
export function Marked({ html, skipsLead }: { html: string; skipsLead?: boolean }) {
  const { childNodes } = new DOMParser().parseFromString(skipsLead ? html.replace(LEAD, '…') : html, 'text/html').body;
  return [...childNodes].map(({ nodeName, textContent }, index) =>
    nodeName === 'MARK' ? <mark key={index}>{textContent}</mark> : textContent,
  );
}
