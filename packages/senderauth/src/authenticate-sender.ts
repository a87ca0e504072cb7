/** Finds out who really sent a message, by SPF, DKIM, ARC and DMARC, and what its domain wants done. */
import type { AuthStatus } from 'mailauth';
import { formatDomain } from 'mailauth/lib/tools.js';
import { checkDmarc, type Disposition, type DmarcOutcome } from './check-dmarc.ts';
import { checkSpf } from './check-spf.ts';
import type { Verifier } from './create-verifier.ts';
import type { SplitMessage } from './split-message.ts';
import { verifySignatures } from './verify-signatures.ts';

export interface Origin {
  ip: string;
  helo: string;
  /** The address of MAIL FROM. Empty for the null sender. */
  sender: string;
}

type Result = AuthStatus['result'];

/** Small, and safe to store as JSON. */
export interface Verdict {
  disposition: Disposition;
  spf: Result;
  /** "pass" if any signature passed. */
  dkim: Result;
  dmarc: Result;
  arc: Result;
  /** The domain that SPF passed for. */
  spfDomain: string | null;
  /** The domains whose signatures passed. */
  dkimDomains: string[];
  /** The domain in From, which is authenticated only if `dmarc` is "pass". */
  fromDomain: string | null;
  policy: DmarcOutcome['policy'];
  published?: DmarcOutcome['published'];
}

export interface Authentication {
  verdict: Verdict;
  /** The Authentication-Results field, with its final CRLF. */
  header: string;
}

/** RFC 5322 section 2.1.1 allows 998 bytes, of up to three to a character. */
const MAX_PLAIN_LINE = 300;

/** A failure of DNS is part of the verdict, not an error. See `exceededSignatureLimit` first. */
export async function authenticateSender(
  verifier: Verifier,
  origin: Origin,
  message: SplitMessage,
): Promise<Authentication> {
  const startLookups = () => ({ dns: verifier.dns, deadline: Date.now() + verifier.deadlineMs });
  const [spf, signatures] = await Promise.all([
    checkSpf(verifier, startLookups(), origin),
    verifySignatures(verifier, startLookups(), message),
  ]);
  const identifiers = (result: Result) => ({
    spfDomains: spf.result === result ? [spf.domain] : [],
    dkimDomains: signatures.dkim
      .filter(({ status }) => status.result === result)
      .map(({ signingDomain = '' }) => formatDomain(signingDomain)),
  });
  const passed = identifiers('pass');

  // With a deadline of its own, so that a forger's slow DNS cannot use up the time for the policy.
  const dmarc = await checkDmarc(verifier, startLookups(), {
    fromFields: message.fields.filter(({ name }) => name === 'from'),
    passed,
    unknown: identifiers('temperror'),
  });

  const verdict: Verdict = {
    disposition: dmarc.disposition,
    spf: spf.result,
    dkim: passed.dkimDomains.length > 0 ? 'pass' : (signatures.dkim[0]?.status.result ?? 'none'),
    dmarc: dmarc.result,
    arc: signatures.arc.status.result,
    spfDomain: passed.spfDomains[0] ?? null,
    dkimDomains: [...new Set(passed.dkimDomains)],
    fromDomain: dmarc.domain && storable(dmarc.domain),
    policy: dmarc.policy,
    published: dmarc.published,
  };
  const header = resultsHeader(verifier.hostname, [
    spf.resultInfo,
    ...signatures.dkim.flatMap(({ info }) => info ?? []),
    dmarc.resultInfo,
    signatures.arc.info ?? 'arc=none',
  ]);
  return { verdict, header };
}

function resultsHeader(hostname: string, results: string[]): string {
  const lines = results.map((line) => (line.length > MAX_PLAIN_LINE ? line.replaceAll(' ', '\r\n ') : line));
  return `Authentication-Results: ${[hostname, ...lines].join(';\r\n\t')}\r\n`;
}

/** From can hold anything, and PostgreSQL takes neither NUL nor half a surrogate pair. */
function storable(domain: string): string {
  return domain.slice(0, 253).replaceAll(/[^!-~]/g, '?');
}
