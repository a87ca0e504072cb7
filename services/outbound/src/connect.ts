/** Finds a server that will talk: each MX in order, each of its addresses, with as much TLS as policy asks or it offers. */
import { randomInt } from 'node:crypto';
import { isIP } from 'node:net';
import type { SourceAddress } from '@postern/outbox';
import { DAY_MS, describeError } from '@postern/platform';
import { Targets } from '@postern/targets';
import { findTlsa, isUsable } from './dane.ts';
import { type Demands, judgeTls, reportTls, type TlsWish } from './judge-tls.ts';
import { allowsHost } from './mta-sts.ts';
import type { OutboundDeps } from './outbound.ts';
import { inTryingOrder, type Route } from './router.ts';
import { HandshakeFailure, type Hop, Session } from './session.ts';
import { Setback } from './setback.ts';

/** Bounds the time of one attempt. */
const MAX_HOSTS = 10;
const MAX_ADDRESSES_PER_FAMILY = 5;

export interface Errand {
  route: Route;
  wish: TlsWish;
  /** The route's source addresses that have not reached their cap. */
  sources: SourceAddress[];
  signal: AbortSignal;
}

/** Rejects with a `Setback`. */
export async function openSession(deps: OutboundDeps, errand: Errand): Promise<Session> {
  const { route, sources } = errand;
  if (route.sources.length > 0 && sources.length === 0) {
    const waitUntil = (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
    throw new Setback({ status: '4.4.5', reply: "Every source address has reached today's warm-up cap.", waitUntil });
  }
  const setbacks: Setback[] = [];
  const note = (error: unknown) => {
    if (!(error instanceof Setback)) throw error;
    setbacks.push(error);
    return undefined;
  };
  for (const host of inTryingOrder(route.hosts).slice(0, MAX_HOSTS)) {
    const plan = await planHost(deps, errand, host).catch(note);
    for (const hop of plan?.hops ?? []) {
      const session = plan && (await openHop(deps, errand, hop, plan.demands).catch(note));
      if (session) return session;
    }
  }

  // The mail fails only if every host fails it for good. The most telling reason is that of a host that answered.
  const temporary = setbacks.filter(({ outcome }) => outcome.status.startsWith('4'));
  const telling = temporary.find(({ outcome }) => !outcome.status.startsWith('4.4')) ?? temporary[0] ?? setbacks[0];
  const outcome = telling?.outcome ?? { status: '4.4.4', reply: `${route.domain} has no host to try.` };
  throw new Setback(outcome, { isHostDown: setbacks.every(({ isHostDown }) => isHostDown) });
}

async function planHost(deps: OutboundDeps, errand: Errand, host: string): Promise<{ hops: Hop[]; demands: Demands }> {
  const { route, wish, sources } = errand;
  const { relay, port } = route;
  const sts = wish === 'waived' ? undefined : route.sts;
  const isListed = sts !== undefined && allowsHost(sts, host);
  if (sts?.mode === 'enforce' && !isListed) {
    reportTls(deps, route, { host }, [], 'validation-failure');
    throw new Setback({ host, status: '4.7.5', reply: `The MTA-STS policy of ${route.domain} does not list ${host}.` });
  }
  if (wish === 'required' && !relay && !route.isAuthentic && !isListed) {
    const reply = `REQUIRETLS needs the MX of ${route.domain} to be vouched for by DNSSEC or MTA-STS.`;
    throw new Setback({ host, status: '5.7.10', reply });
  }

  const [addresses, tlsa] = await Promise.all([
    addressesOf(deps, route, host),
    route.isAuthentic && wish !== 'waived' ? findTlsa(deps.dns, host, port) : [],
  ]).catch((error: unknown) => {
    throw new Setback({ host, status: '4.4.3', reply: describeError(error) }, { isHostDown: true });
  });

  const tls = relay?.hasImplicitTls ? 'implicit' : relay?.tls === 'none' && wish !== 'required' ? 'never' : 'starttls';
  const hops = addresses.flatMap((address): Hop[] => {
    const fitting = sources.filter((source) => isIP(source.address) === isIP(address));
    const source = fitting.length > 0 ? fitting[randomInt(fitting.length)] : undefined;
    if (sources.length > 0 && !source) return [];
    return [{ host, address, port, tls, source, helo: source?.helo ?? deps.settings.hostname }];
  });
  if (hops.length === 0) {
    throw new Setback({ host, status: '4.4.4', reply: `No source address is of the same IP version as ${host}.` });
  }

  const askedBy = [
    wish === 'required' && 'REQUIRETLS',
    tlsa.length > 0 && 'DANE',
    sts?.mode === 'enforce' && 'MTA-STS',
    (relay?.tls === 'encrypt' || relay?.tls === 'verify' || relay?.hasImplicitTls) && 'The route',
  ].find((asker) => typeof asker === 'string');
  // Where both policies apply both must hold, so a forged DNSSEC flag cannot weaken MTA-STS.
  const needsTrustedCertificate =
    sts?.mode === 'enforce' || relay?.tls === 'verify' || (wish === 'required' && !tlsa.some(isUsable));
  return { hops, demands: { tlsa, askedBy, needsTrustedCertificate } };
}

/** IPv4 and IPv6 in turn, so that a family that is broken costs one try. The operator's relay may be private. */
async function addressesOf({ dns, settings }: OutboundDeps, { relay }: Route, host: string): Promise<string[]> {
  if (relay && host === 'localhost') return ['127.0.0.1', '::1'];
  const targets = new Targets({ dns, settings: relay ? { allowPrivateTargets: true } : settings });
  const { 4: v4 = [], 6: v6 = [] } = Object.groupBy(await targets.addressesOf(host), (address) => isIP(address));
  const turns = Array.from({ length: MAX_ADDRESSES_PER_FAMILY }, (_, index) => [v4[index], v6[index]]);
  return turns.flat().filter((address) => address !== undefined);
}

async function openHop(deps: OutboundDeps, errand: Errand, hop: Hop, demands: Demands): Promise<Session> {
  const { route, signal } = errand;
  const session = await Session.open(hop, signal).catch((error: unknown) => {
    if (!(error instanceof HandshakeFailure)) throw error;
    reportTls(deps, route, hop, demands.tlsa, 'validation-failure');
    if (demands.askedBy) throw error;
    deps.log.warn({ host: hop.host, reason: error.message }, 'TLS failed; sending in plain text');
    return Session.open({ ...hop, tls: 'never' }, signal);
  });
  try {
    if (session.hop.tls !== 'never') judgeTls(deps, errand, session, demands);
    if (route.relay?.login) await session.logIn(route.relay.login);
    return session;
  } catch (error) {
    session.close();
    throw error;
  }
}
