/** Signs that the From field means to deceive. */
import type { Address } from '@postern/mime';
import { canonicalDomain, domainOf } from '@postern/platform';
import { isOpenProvider, organisationOf, type Proof } from '../authentication.ts';
import { type Reason, reason } from '../reasons.ts';
import type { Locals } from './locals.ts';

export interface Author extends Address {
  /** In lower case and punycode; empty if there is none. */
  domain: string;
}

export function authorOf(from: Address[] | undefined): Author {
  const { name = null, email = '' } = from?.[0] ?? {};
  return { name, email, domain: canonicalDomain(domainOf(email)) ?? '' };
}

export function checkAuthor({ name, domain }: Author, { lookalikes }: Locals): Reason[] {
  const reasons: Reason[] = [];
  const imitation = lookalikes.imitatedBy(domain);
  if (imitation) reasons.push(reason(imitation.isDouble ? 'lookalikeDomain' : 'similarDomain', imitation.original));

  // Lists and shared documents say "ann@example.org via …", and are open about it.
  const shown = name?.includes('@') && !/\b(via|from|on behalf)\b/i.test(name) && /@([\w.-]+\w)/.exec(name)?.[1];
  const claimed = shown && organisationOf(shown.toLowerCase());
  if (claimed && lookalikes.isGuarded(claimed) && claimed !== organisationOf(domain)) {
    reasons.push(reason('addressInName', claimed));
  }
  return reasons;
}

/** A colleague is another user in the recipient's domain. */
export function checkColleagueName(
  author: Author,
  proof: Proof,
  locals: Locals,
  recipient: { accountId: number; address: string },
): Reason[] {
  const namesakes = author.name === null || locals.domains.has(author.domain) ? [] : locals.named(author.name);
  if (namesakes.length === 0 || namesakes.some(({ id }) => id === recipient.accountId)) return [];
  const home = `@${authorOf([{ name: null, email: recipient.address }]).domain}`;
  if (!namesakes.some(({ address }) => address.endsWith(home))) return [];

  // Trackers and calendars write in their users' names, from a domain that they prove and answer for.
  const isService =
    proof.isAligned && !isOpenProvider(proof.domain ?? '') && /reply|notif|comment|calendar/i.test(author.email);
  return isService ? [] : [reason('colleagueName')];
}
