/** What DNS says against a client. A look-up that fails says nothing. */
import { isIPv6 } from 'node:net';
import { type Resolver, reverseName } from '@postern/dns';
import { networkTest } from '@postern/platform';
import { organisationOf } from '../authentication.ts';
import { type Reason, reason } from '../reasons.ts';

const MAX_NAMES = 3;
/**
 * RFC 5782 §2.1. Lists answer 127.0.0.1, 127.0.0.255 or 127.255.255.x to a resolver that they refuse, and a list whose
 * domain has lapsed answers with a web server's address.
 */
const LISTING = /^127\.(?!255\.|0\.0\.(?:0|1|255)$)/;

export async function checkReverseDns(dns: Resolver, ip: string): Promise<Reason[]> {
  try {
    const { records: names } = await dns.lookup(reverseName(ip), 'PTR');
    const forward = await Promise.all(
      names.slice(0, MAX_NAMES).map((name) => dns.lookup(name, isIPv6(ip) ? 'AAAA' : 'A')),
    );
    const isConfirmed = forward.some(({ records }) => records.some(networkTest([ip])));
    return isConfirmed ? [] : [reason('noReverseDns')];
  } catch {
    return [];
  }
}

export async function checkBlocklist(dns: Resolver, ip: string, zone: string): Promise<Reason[]> {
  const { records } = await dns.lookup(reverseName(ip, zone), 'A').catch(() => ({ records: [] }));
  // The full name of a zone may hold the operator's key.
  return records.some((address) => LISTING.test(address)) ? [reason('blocklisted', organisationOf(zone))] : [];
}
