/** A search snippet (RFC 8621 §5). It is read as text and marks, and never put into the page as HTML. */
export function Marked({ html }: { html: string }) {
  const { childNodes } = new DOMParser().parseFromString(html, 'text/html').body;
  return [...childNodes].map(({ nodeName, textContent }, index) =>
    nodeName === 'MARK' ? <mark key={index}>{textContent}</mark> : textContent,
  );
}
