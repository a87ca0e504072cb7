/**
 * A stranger's HTML, behind two more walls than the server's sanitiser: a sandbox in which no script runs and no form is
 * sent, and a policy that loads only the message's own pictures. The frame shares our origin so that we can measure it.
 */
import { useEffect, useState } from 'react';
import { composeFromLink } from '../writing/composers.ts';
import { foldQuote } from './fold-quote.ts';
import frameStyle from './message-frame.css?inline';
import { prepareImages } from './prepare-images.ts';

/** Content that is sized by the frame's own height would otherwise grow for ever. */
const MAX_RESIZES = 300;

interface Props {
  html: string;
  css?: string;
  showsImages?: boolean;
  foldsQuotes?: boolean;
}

export function MessageFrame({ html, css = '', showsImages = false, foldsQuotes = false }: Props) {
  const [page, setPage] = useState<Document | null>(null);
  // Mail that chooses colours expects white paper. The rest follows the theme.
  const isPaper = /(?<![\w-])(bg)?color\s*[:=]|background[\w-]{0,8}\s*[:=]/i.test(html + css);
  const pictures = ['data:', `${location.origin}/jmap/download/`, showsImages ? `${location.origin}/v1/images` : ''];
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src ${pictures.join(' ')}`;
  const shell = `<!doctype html><html lang="" class="${isPaper ? 'paper' : 'plain'}"><title>Message</title><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${frameStyle}</style>`;

  useEffect(() => (page ? fill(page, { html, css, foldsQuotes }) : undefined), [page, html, css, foldsQuotes]);
  return (
    <iframe
      title="Message content"
      className={isPaper ? 'message-frame paper' : 'message-frame'}
      sandbox="allow-same-origin allow-popups allow-popups-to-escape-sandbox"
      srcDoc={shell}
      onLoad={({ currentTarget }) => setPage(currentTarget.contentDocument)}
    />
  );
}

/** Returns the function that stops watching the page. */
function fill(page: Document, { html, css = '', foldsQuotes }: Props): (() => void) | undefined {
  const frame = page.defaultView?.frameElement;
  if (!(frame instanceof HTMLIFrameElement)) return undefined;
  // Paper is white whatever the device prefers, and not every browser tells the message so.
  const lightCss = css.replace(/prefers-color-scheme\s*:\s*dark/gi, 'max-width: 0');
  const sheet = Object.assign(page.createElement('style'), { textContent: lightCss });
  const content = Object.assign(page.createElement('postern-mail'), { innerHTML: html, dir: 'auto' });
  prepareImages(content);
  if (foldsQuotes) foldQuote(content);
  page.documentElement.style.colorScheme = frame.matches('.paper') ? 'light' : getComputedStyle(frame).colorScheme;
  page.body.replaceChildren(sheet, content);

  // Mail that was laid out for a wider screen shrinks to fit, as far as it stays legible.
  if (content.scrollWidth > content.clientWidth)
    content.style.zoom = String(Math.max(0.5, content.clientWidth / content.scrollWidth));

  let resizes = 0;
  const observer = new ResizeObserver(() => {
    if (resizes++ < MAX_RESIZES) frame.style.height = `${Math.ceil(content.getBoundingClientRect().height)}px`;
    frame.style.setProperty('--measured-width', `${frame.clientWidth}px`);
  });
  observer.observe(content);
  page.onkeydown = (event) => window.dispatchEvent(new KeyboardEvent('keydown', event));
  page.onclick = (event) => {
    resizes = 0;
    const link = [...page.links].find((each) => event.composedPath().includes(each));
    if (link?.protocol !== 'mailto:') return;
    event.preventDefault();
    composeFromLink(link.href);
  };
  return () => observer.disconnect();
}
