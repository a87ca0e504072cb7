/**
 * DMARC (RFC 9989), and what it means for the message. Only a published policy refuses or junks mail,
 * and never when the failure may be that of DNS.
 *
 * mailauth does not evaluate a message with several author domains or From fields, which would let a
 * forger escape a policy by adding one. Here each domain is evaluated and the strictest decides.
 */
import type { AuthStatus, DMARCResult } from 'mailauth';
import { getAddressDomains } from 'mailauth/lib/dmarc/author-domain.js';
import { dmarc } from 'mailauth/lib/dmarc/index.js';
import { formatAuthHeaderRow } from 'mailauth/lib/tools.js';
import type { Verifier } from './create-verifier.ts';
import type { Lookups } from './inquiry.ts';
import { readAuthors } from './read-authors.ts';
import type { Field } from './split-message.ts';

export type Disposition = 'accept' | 'quarantine' | 'try-later' | 'reject';

export interface DmarcOutcome {
  readonly result: AuthStatus['result'];
  /** The author domain, or null if From names none. */
  readonly domain: string | null;
  /** Null if none is published or it could not be looked up. */
  readonly policy: 'none' | 'quarantine' | 'reject' | null;
  readonly disposition: Disposition;
  /** Its part of Authentication-Results. */
  readonly resultInfo: string;
  /** For aggregate reports: the record that applied, where it stands, and what was aligned with the author. */
  readonly published?: { domain: string; record: string; isSpfAligned: boolean; isDkimAligned: boolean } | undefined;
}

/** Domains that SPF and DKIM vouch for. */
export interface Identifiers {
  spfDomains: string[];
  dkimDomains: string[];
}

export interface Evidence {
  fromFields: Field[];
  passed: Identifiers;
  /** What DNS kept us from checking. */
  unknown: Identifiers;
}

const MAX_AUTHOR_DOMAINS = 10;
/** Of all From fields together. Punycode takes time in the square of a name's length. */
const MAX_FROM_BYTES = 8192;
const STRICTEST_FIRST: Disposition[] = ['reject', 'try-later', 'quarantine', 'accept'];
const NOTHING: Identifiers = { spfDomains: [], dkimDomains: [] };
const NO_AUTHOR = outcomeOf('none', null, null);
/** The domains past the limit might have a policy, so the message is in doubt. */
const TOO_MANY_AUTHORS: DmarcOutcome = { ...outcomeOf('permerror', null, null), disposition: 'quarantine' };

export async function checkDmarc(verifier: Verifier, lookups: Lookups, evidence: Evidence): Promise<DmarcOutcome> {
  const { fromFields } = evidence;
  if (fromFields.reduce((sum, { text }) => sum + text.length, 0) > MAX_FROM_BYTES) return TOO_MANY_AUTHORS;

  const named = new Set<string>();
  for (const address of fromFields.flatMap(readAuthors)) {
    for (const { authorDomain } of getAddressDomains(address)) named.add(authorDomain);
  }
  const domains = [...named];
  // A signature may cover one From field while the reader is shown the other.
  const usable = fromFields.length > 1 ? { passed: NOTHING, unknown: NOTHING } : evidence;

  const outcomes = await Promise.all(
    domains.slice(0, MAX_AUTHOR_DOMAINS).map((domain) => judge(verifier, lookups, domain, usable)),
  );
  if (domains.length > MAX_AUTHOR_DOMAINS) outcomes.push(TOO_MANY_AUTHORS);
  return outcomes.toSorted(worstFirst)[0] ?? NO_AUTHOR;
}

function worstFirst(a: DmarcOutcome, b: DmarcOutcome): number {
  const order = STRICTEST_FIRST.indexOf(a.disposition) - STRICTEST_FIRST.indexOf(b.disposition);
  return order || Number(a.result === 'pass') - Number(b.result === 'pass');
}

async function judge(
  verifier: Verifier,
  lookups: Lookups,
  domain: string,
  { passed, unknown }: Pick<Evidence, 'passed' | 'unknown'>,
): Promise<DmarcOutcome> {
  const outcome = await evaluate(verifier, lookups, domain, passed);
  if (outcome.result !== 'fail') return outcome;

  // A failure counts only if no unchecked identifier is aligned: a forger can break their own DNS.
  const atBest = await evaluate(verifier, lookups, domain, unknown);
  return atBest.result === 'fail' ? outcome : outcomeOf('temperror', domain, outcome.policy);
}

function evaluate(
  verifier: Verifier,
  lookups: Lookups,
  domain: string,
  { spfDomains, dkimDomains }: Identifiers,
): Promise<DmarcOutcome> {
  const key = JSON.stringify([domain, spfDomains, dkimDomains]);
  return verifier.dmarc.get(key, lookups, async ({ resolver }) => {
    const found = await dmarc({
      headerFrom: domain,
      spfDomains,
      dkimDomains: dkimDomains.map((signer) => ({ domain: signer })),
      resolver,
    });
    return found
      ? { ...outcomeOf(found.status.result, domain, policyOf(found)), published: publishedOf(found) }
      : NO_AUTHOR;
  });
}

function outcomeOf(
  result: DmarcOutcome['result'],
  domain: string | null,
  policy: DmarcOutcome['policy'],
): DmarcOutcome {
  const comment = policy && `p=${policy}`;
  const resultInfo = formatAuthHeaderRow('dmarc', { result, comment, header: { from: domain } });
  return { result, domain, policy, disposition: dispose(result, policy), resultInfo };
}

function publishedOf({ policyDomain: domain, rr: record, alignment }: DMARCResult): DmarcOutcome['published'] {
  if (domain === undefined || record === undefined) return undefined;
  return {
    domain,
    record,
    isSpfAligned: Boolean(alignment?.spf.result),
    isDkimAligned: Boolean(alignment?.dkim.result),
  };
}

function policyOf({ policy, testMode, rr = '' }: DMARCResult): DmarcOutcome['policy'] {
  if (policy !== 'reject' && policy !== 'quarantine') return policy === 'none' ? 'none' : null;
  // pct=0 is how RFC 7489 spelt t=y: apply the next milder policy. mailauth knows only t=y.
  const isTrial = !testMode && /;\s*pct\s*=\s*0\s*(;|$)/i.test(rr);
  if (!isTrial) return policy;
  return policy === 'reject' ? 'quarantine' : 'none';
}

function dispose(result: DmarcOutcome['result'], policy: DmarcOutcome['policy']): Disposition {
  if (policy === null || policy === 'none' || result === 'pass') return 'accept';
  return result === 'fail' ? policy : 'try-later';
}
