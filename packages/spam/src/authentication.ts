/** What SPF, DKIM and DMARC prove about a message, as judging needs it. */
import { canonicalAddress } from '@postern/platform';
import { getDomain } from 'tldts';

/** Anybody can have an address at these, so the domain says nothing about the sender. */
const OPEN_PROVIDERS =
  /^(?:(?:gmail|googlemail|outlook|hotmail|live|msn|yahoo|ymail|aol|gmx|yandex|protonmail|zoho|fastmail)\.(?:com?\.)?[a-z]+|(?:icloud|me|mail|qq|163|126|naver|tuta)\.com|proton\.me|mail\.ru|web\.de)$/;

export interface Proof {
  /** The organisation whose SPF or signature passed. That of From, if it is among them. */
  domain?: string | undefined;
  /** `domain` is that of From. */
  isAligned?: boolean | undefined;
}

interface Results {
  dmarc: string;
  fromDomain: string | null;
  spfDomain: string | null;
  dkimDomains: string[];
}

export function proofOf({ dmarc, fromDomain, spfDomain, dkimDomains }: Results): Proof {
  const author = organisationOf(fromDomain ?? '');
  if (dmarc === 'pass') return { domain: author, isAligned: true };
  const passed = [...dkimDomains, ...(spfDomain ? [spfDomain] : [])].map(organisationOf);
  // Many small domains publish no DMARC record, and alignment proves as much without one.
  return dmarc === 'none' && passed.includes(author) ? { domain: author, isAligned: true } : { domain: passed[0] };
}

/** A From that is repeated or malformed names several authors, and the proven one need not be the one that is shown. */
export function proofFor(shownDomain: string, proof: Proof): Proof {
  return proof.isAligned && organisationOf(shownDomain) !== proof.domain ? { domain: proof.domain } : proof;
}

/** Whose reputation the message counts toward. */
export function senderOf({ domain, isAligned }: Proof, author: string): string | null {
  if (domain === undefined) return null;
  const sender = isOpenProvider(domain) ? isAligned && canonicalAddress(author) : domain;
  return sender && /^[\w.+@=-]{1,254}$/.test(sender) ? sender : null;
}

export function isOpenProvider(organisation: string): boolean {
  return OPEN_PROVIDERS.test(organisation);
}

/** The name that somebody registered: `example.co.uk` for `mail.example.co.uk`. */
export function organisationOf(host: string): string {
  return getDomain(host, { allowPrivateDomains: true, extractHostname: false, validateHostname: false }) ?? host;
}
