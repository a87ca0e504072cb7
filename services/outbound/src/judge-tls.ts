/** Holds a connection to the TLS that DANE, MTA-STS, the route or the sender asks for, and reports how it went. */
import type { TlsOutcome } from '@postern/outbox';
import { formatTlsa, isUsable, matchesTlsa, type Tlsa } from './dane.ts';
import { policyLines } from './mta-sts.ts';
import type { OutboundDeps } from './outbound.ts';
import type { Route } from './router.ts';
import type { Session } from './session.ts';
import { Setback } from './setback.ts';

/** What the sender asked of TLS (RFC 8689). */
export type TlsWish = 'required' | 'waived' | 'none';

/** What must hold of a connection to one host. */
export interface Demands {
  tlsa: readonly Tlsa[];
  /** Who asks for TLS, if anyone does. */
  askedBy: string | undefined;
  needsTrustedCertificate: boolean;
}

/** Throws unless the connection is as secure as it must be. Nothing but EHLO has been sent on it. */
export function judgeTls(
  deps: OutboundDeps,
  { route, wish }: { route: Route; wish: TlsWish },
  session: Session,
  demands: Demands,
): void {
  const { tlsa, askedBy, needsTrustedCertificate } = demands;
  const { tlsSocket: socket, hop } = session;
  const isDane = tlsa.some(isUsable);
  const isTrusted = socket?.authorized === true;
  const passesDane = isDane && socket !== undefined && matchesTlsa(socket, tlsa, [hop.host, route.domain]);
  const proof = passesDane ? 'verified by DANE' : isTrusted ? 'verified' : 'unverified';
  session.tls = socket && `${socket.getProtocol()} ${proof}`;

  const where = { ...hop, sendingIp: session.socket?.localAddress };
  const refuse = (fault: string, detail = '10'): never => {
    const status = wish === 'required' ? `5.7.${detail}` : '4.7.5';
    throw new Setback({ host: hop.host, tls: session.tls, status, reply: `${askedBy} requires TLS, and ${fault}.` });
  };
  if (!socket) {
    reportTls(deps, route, where, tlsa, 'starttls-not-supported');
    if (askedBy) refuse(`${hop.host} does not offer STARTTLS`);
    return;
  }
  if (isDane && !passesDane) {
    reportTls(deps, route, where, tlsa, 'validation-failure');
    refuse(`the certificate of ${hop.host} matches none of its TLSA records`);
  }
  const fault = String(socket.authorizationError);
  const isFaulty = !isTrusted && (needsTrustedCertificate || route.sts !== undefined);
  reportTls(deps, route, where, tlsa, isFaulty ? resultOf(fault) : 'success');
  if (!isTrusted && needsTrustedCertificate) refuse(`the certificate of ${hop.host} is not valid (${fault})`);
  if (wish === 'required' && !session.offers('REQUIRETLS')) refuse(`${hop.host} does not promise to keep to it`, '30');
}

function resultOf(fault: string): TlsOutcome['result'] {
  if (fault.includes('ALTNAME')) return 'certificate-host-mismatch';
  return fault.includes('EXPIRED') ? 'certificate-expired' : 'certificate-not-trusted';
}

export function reportTls(
  { onTlsOutcome }: OutboundDeps,
  { domain, relay, sts }: Route,
  { host, address, sendingIp }: { host: string; address?: string; sendingIp?: string | undefined },
  tlsa: readonly Tlsa[],
  result: TlsOutcome['result'],
): void {
  if (relay || !onTlsOutcome) return;
  const outcome = { domain, mxHost: host, receivingIp: address, sendingIp, result };
  if (tlsa.length > 0) onTlsOutcome({ ...outcome, policyType: 'tlsa', policyStrings: tlsa.map(formatTlsa) });
  else if (sts) onTlsOutcome({ ...outcome, policyType: 'sts', policyStrings: policyLines(sts) });
  else onTlsOutcome({ ...outcome, policyType: 'no-policy-found', policyStrings: [] });
}
