import type * as checking from './check-dns.ts';

export type { Finding } from './check-dns.ts';
export { type DnsRecord, dnsRecords, zoneLine } from './dns-records.ts';
export { mtaStsPolicy } from './mta-sts-policy.ts';

/** The checks bring mailauth with them, which the API does without. */
export const loadDnsChecks = (): Promise<typeof checking> => import('./check-dns.ts');
