/** Between host names and addresses. */
import { isIPv4 } from 'node:net';
import type { Resolver } from './create-resolver.ts';

/** Rejects if either family cannot be looked up. */
export async function addressesOf(dns: Resolver, host: string): Promise<string[]> {
  const answers = await Promise.all([dns.lookup(host, 'A'), dns.lookup(host, 'AAAA')]);
  return answers.flatMap(({ records }) => records);
}

/** The name under which an address has its PTR record. */
export function reverseName(address: string): string {
  if (isIPv4(address)) return `${address.split('.').toReversed().join('.')}.in-addr.arpa`;
  const [head = [], tail = []] = new URL(`http://[${address}]`).hostname
    .slice(1, -1)
    .split('::')
    .map((half) => half.split(':'));
  const groups = [...head, ...Array.from({ length: 8 - head.length - tail.length }, () => '0'), ...tail];
  const digits = groups.flatMap((group) => group.padStart(4, '0').split(''));
  return `${digits.toReversed().join('.')}.ip6.arpa`;
}
