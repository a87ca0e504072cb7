/** DANE for SMTP (RFC 7672). We validate no DNSSEC ourselves: records count only if the resolver vouches for them. */
import { hash, X509Certificate } from 'node:crypto';
import type { TLSSocket } from 'node:tls';
import type { Records, Resolver } from '@postern/dns';

export type Tlsa = Records['TLSA'];

const DANE_TA = 2;
const DANE_EE = 3;
const DIGESTS = [undefined, 'sha256', 'sha512'];
const MAX_CHAIN = 10;

/** Any record at all makes TLS a must. Rejects if the lookup fails, since that may be an attack (§2.1.2). */
export async function findTlsa(dns: Resolver, host: string, port: number): Promise<readonly Tlsa[]> {
  // §2.2.2: some unsigned zones fail TLSA questions, so only signed ones are asked.
  if (!(await dns.lookup(host, 'A')).isAuthentic) return [];
  const { records, isAuthentic } = await dns.lookup(`_${port}._tcp.${host}`, 'TLSA');
  return isAuthentic ? records : [];
}

/** §3.1.3: the two PKIX usages are not for SMTP. */
export function isUsable({ usage, selector, matchingType }: Tlsa): boolean {
  return (usage === DANE_TA || usage === DANE_EE) && selector <= 1 && matchingType < DIGESTS.length;
}

/** `names` are those that a certificate from a trust anchor may bear (§3.2.2). */
export function matchesTlsa(socket: TLSSocket, records: readonly Tlsa[], names: string[]): boolean {
  const [leaf, ...offered] = chainOf(socket);
  if (!leaf) return false;
  const isListed = (certificate: X509Certificate, usage: number) =>
    records.some((record) => record.usage === usage && isUsable(record) && matches(certificate, record));
  if (isListed(leaf, DANE_EE)) return true; // §3.1.1: its names and dates do not matter.
  if (!names.some((name) => leaf.checkHost(name, { partialWildcards: false }))) return false;

  let subject = leaf;
  for (const issuer of offered) {
    if (!isCurrent(subject) || !issuer.ca || !subject.checkIssued(issuer) || !subject.verify(issuer.publicKey)) break;
    if (isListed(issuer, DANE_TA)) return true;
    subject = issuer;
  }
  return false;
}

export function formatTlsa({ usage, selector, matchingType, data }: Tlsa): string {
  return `${usage} ${selector} ${matchingType} ${data}`;
}

function chainOf(socket: TLSSocket): X509Certificate[] {
  const chain: X509Certificate[] = [];
  let link = socket.getPeerCertificate(true);
  while (link?.raw && chain.length < MAX_CHAIN) {
    chain.push(new X509Certificate(link.raw));
    if (link.issuerCertificate === link) break;
    link = link.issuerCertificate;
  }
  return chain;
}

function matches(certificate: X509Certificate, { selector, matchingType, data }: Tlsa): boolean {
  const selected = selector === 0 ? certificate.raw : certificate.publicKey.export({ type: 'spki', format: 'der' });
  const digest = DIGESTS[matchingType];
  return (digest ? hash(digest, selected) : selected.toString('hex')) === data;
}

function isCurrent({ validFromDate, validToDate }: X509Certificate): boolean {
  return validFromDate.getTime() <= Date.now() && Date.now() <= validToDate.getTime();
}
