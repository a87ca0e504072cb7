/** SPF (RFC 7208) for the envelope sender, or for the HELO name when the sender is null. */
import type { AuthStatus, DNSResolver } from 'mailauth';
import { spf } from 'mailauth/lib/spf/index.js';
import { formatAuthHeaderRow, formatDomain } from 'mailauth/lib/tools.js';
import type { Origin } from './authenticate-sender.ts';
import type { Verifier } from './create-verifier.ts';
import type { Lookups } from './inquiry.ts';

export type SpfResult = AuthStatus['result'];

export interface SpfOutcome {
  result: SpfResult;
  domain: string;
  /** Its part of Authentication-Results. */
  resultInfo: string;
}

export async function checkSpf(
  verifier: Verifier,
  lookups: Lookups,
  { ip, helo, sender }: Origin,
): Promise<SpfOutcome> {
  const domain = formatDomain(sender ? sender.slice(sender.lastIndexOf('@') + 1) : helo);

  const result = await verifier.spf.get(`${ip} ${domain}`, lookups, async (inquiry) => {
    const resolver: DNSResolver = async (name, type) => {
      const records = await inquiry.resolver(name, type);
      if (type === 'TXT' && records.some(hasSenderMacro)) inquiry.expiresAt = 0;
      return records;
    };
    const { status } = await spf({ ip, helo, sender, resolver, mta: verifier.hostname });
    return status.result;
  });

  const smtp = sender ? { mailfrom: sender } : { helo };
  const resultInfo = formatAuthHeaderRow('spf', { result, smtp }, { strict: true });
  return { result, domain, resultInfo };
}

/** These macros (RFC 7208 section 7.2) make the result depend on more than the address and domain. */
function hasSenderMacro(record: unknown): boolean {
  return /%\{[slh]/i.test([record].flat().join(''));
}
