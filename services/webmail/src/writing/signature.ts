/** An identity's signature, as the last paragraphs of a letter. */
import type { Identity } from '../server/types.ts';
import { paragraphs } from './letter.ts';

const SEPARATOR = '--';

export function signatureOf({ textSignature }: Identity): string {
  return textSignature ? paragraphs(`\n\n${SEPARATOR} \n${textSignature}`) : '';
}

/** The text with this identity's signature in place of another's. One that the user has changed is theirs, and stays. */
export function signedAs(identity: Identity, identities: Identity[], html: string): string {
  const blocks = blocksOf(html);
  if (!blocks.some((block) => wordsOf([block]) === SEPARATOR)) return html + signatureOf(identity);

  const signatures = identities.map((each) => wordsOf(blocksOf(signatureOf(each))));
  const start = blocks.findIndex(
    (block, index) => wordsOf([block]) === SEPARATOR && signatures.includes(wordsOf(blocks.slice(index))),
  );
  if (start === -1) return html;
  const text = blocks.slice(0, start).map(({ outerHTML }) => outerHTML);
  return text.join('').replace(/(<p><\/p>){1,2}$/, '') + signatureOf(identity);
}

function blocksOf(html: string): Element[] {
  return [...new DOMParser().parseFromString(html, 'text/html').body.children];
}

/** The editor changes white space and adds links, so only the words are compared. */
function wordsOf(blocks: Element[]): string {
  return blocks.flatMap(({ textContent }) => textContent.match(/\S+/g) ?? []).join(' ');
}
