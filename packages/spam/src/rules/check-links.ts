/** Signs that a link hides where it leads. */
import { isIP } from 'node:net';
import { htmlToText } from '@postern/mime';
import { organisationOf } from '../authentication.ts';
import type { BodyText } from '../body-texts.ts';
import { type Reason, reason } from '../reasons.ts';
import type { Lookalikes } from './lookalikes.ts';

const MAX_LINKS = 50;
const MAX_LABEL_LENGTH = 500;
const ANCHOR = /<a\s[^<>]*>/gi;
const TARGET = /\bhref\s*=[\s"']*(https?:[^\s"'>]{1,2000})/i;
const READS_AS_ADDRESS = /^(https?:\/\/|www\.)?((?:[a-z\d-]+\.)+[a-z]{2,})(?:[/?#:]\S*)?$/i;

/** The gravest finding, if any. `provenDomain` is the organisation that is proven to be the author. */
export function checkLinks(texts: BodyText[], lookalikes: Lookalikes, provenDomain: string | undefined): Reason[] {
  const findings = texts
    .filter(({ isHtml }) => isHtml)
    .flatMap(({ text }) => linksIn(text).take(MAX_LINKS).toArray())
    .flatMap(({ target, label }) => checkLink(target, label, lookalikes, provenDomain) ?? []);
  return findings.sort((a, b) => b.score - a.score).slice(0, 1);
}

/** The tag is found first and its target second. One pattern for both would backtrack for seconds. */
function* linksIn(html: string): Generator<{ target: URL; label: string }> {
  for (const anchor of html.matchAll(ANCHOR)) {
    const written = TARGET.exec(anchor[0])?.[1];
    const target = written && URL.parse(written);
    if (target) yield { target, label: labelOf(anchor) };
  }
}

function checkLink(
  target: URL,
  label: string,
  lookalikes: Lookalikes,
  provenDomain: string | undefined,
): Reason | undefined {
  const imitation = lookalikes.imitatedBy(target.hostname);
  if (imitation?.isDouble) return reason('lookalikeLink', imitation.original);

  const [, opening, shownHost] = READS_AS_ADDRESS.exec(label) ?? [];
  if (!shownHost) return undefined;
  const shown = organisationOf(shownHost.toLowerCase());
  // A sender may well count the clicks on links to its own site.
  if (shown === organisationOf(target.hostname) || shown === provenDomain) return undefined;

  const isDisguised = isIP(target.hostname.replace(/^\[|\]$/g, '')) !== 0 || target.username !== '';
  if (isDisguised || (opening && lookalikes.isGuarded(shown))) return reason('hiddenLink', shown);
  // Newsletters count the clicks on other links too.
  return opening || lookalikes.isGuarded(shown) ? reason('hiddenLink', shown, 1) : undefined;
}

function labelOf({ input, index, 0: tag }: RegExpExecArray): string {
  const after = input.slice(index + tag.length, index + tag.length + MAX_LABEL_LENGTH);
  const inner = after.slice(0, Math.max(0, after.search(/<\/a\b/i)));
  const isMarkedUp = /[<&]/.test(inner) && /[.;]/.test(inner.replace(/<[^<>]*>/g, ''));
  return isMarkedUp ? htmlToText(inner) : inner.trim();
}
