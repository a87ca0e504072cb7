/** Between host names and addresses. */
import { isIPv4 } from 'node:net';
import ipaddr from 'ipaddr.js';
import type { Resolver } from './create-resolver.ts';

/** Rejects if either family cannot be looked up. */
export async function addressesOf(dns: Resolver, host: string): Promise<string[]> {
  const answers = await Promise.all([dns.lookup(host, 'A'), dns.lookup(host, 'AAAA')]);
  return answers.flatMap(({ records }) => records);
}

/** The name under which a zone lists an address (RFC 5782 section 2), or by default that of its PTR record. */
export function reverseName(address: string, zone = isIPv4(address) ? 'in-addr.arpa' : 'ip6.arpa'): string {
  const bytes = ipaddr.parse(address).toByteArray();
  const labels = isIPv4(address) ? bytes : Array.from(Buffer.from(bytes).toString('hex'));
  return `${labels.toReversed().join('.')}.${zone}`;
}
