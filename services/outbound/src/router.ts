/** Where a domain's mail goes: to the operator's relay, or to its MX hosts (RFC 5321 §5.1), under which TLS policy. */
import { randomInt } from 'node:crypto';
import { DnsFailure } from '@postern/dns';
import { DEFAULT_POOL, type Relay, ruleFor, type SourceAddress, type StsPolicy } from '@postern/outbox';
import { canonicalDomain } from '@postern/platform';
import { LRUCache } from 'lru-cache';
import { MtaSts } from './mta-sts.ts';
import type { OutboundDeps } from './outbound.ts';
import { Setback } from './setback.ts';

/** The resolver keeps DNS answers for their TTL. This only spares a busy domain the work of putting them together. */
const CACHE_MS = 1000;

export interface MxHost {
  name: string;
  priority: number;
}

export interface Route {
  domain: string;
  /** The host by which the mail is paced: the first MX, or the relay. */
  lane: string;
  /** Routes with the same signature may share a connection. */
  signature: string;
  hosts: MxHost[];
  port: number;
  relay: Relay | undefined;
  /** The list of hosts is vouched for by DNSSEC. */
  isAuthentic: boolean;
  sts: StsPolicy | undefined;
  /** Empty lets the system choose. */
  sources: SourceAddress[];
}

export class Router {
  readonly #deps: OutboundDeps;
  readonly #sts: MtaSts;
  readonly #routes = new LRUCache<string, Route>({ max: 5000, ttl: CACHE_MS });
  readonly #choices = new LRUCache({
    max: 1,
    ttl: CACHE_MS,
    ignoreFetchAbort: true,
    fetchMethod: () => Promise.all([this.#deps.outbox.routes.list(), this.#deps.outbox.routes.sources()]),
  });

  constructor(deps: OutboundDeps) {
    this.#deps = deps;
    this.#sts = new MtaSts(deps);
  }

  /** A `Setback` says why the domain has no route, for now or for good. */
  async find(domain: string): Promise<Route | Setback> {
    const route = this.#routes.get(domain) ?? (await this.#build(domain));
    if (!(route instanceof Setback) && !this.#routes.has(domain)) this.#routes.set(domain, route);
    return route;
  }

  forget(): void {
    this.#routes.clear();
    this.#choices.clear();
    this.#sts.forgetFailures();
  }

  async #build(domain: string): Promise<Route | Setback> {
    const [rules, allSources] = await this.#choices.forceFetch('all');
    const { relay, pool = DEFAULT_POOL } = ruleFor(rules, domain) ?? {};
    const sources = allSources.filter((source) => source.pool === pool);
    if (pool !== DEFAULT_POOL && sources.length === 0) {
      return new Setback({ status: '4.3.5', reply: `The pool ${pool} has no source address.` });
    }
    if (relay) {
      const { host: name, port } = relay;
      const hosts = [{ name, priority: 0 }];
      const signature = JSON.stringify([relay, pool]);
      return { domain, lane: name, signature, hosts, port, relay, isAuthentic: false, sts: undefined, sources };
    }

    try {
      const [{ hosts, isAuthentic }, sts] = await Promise.all([this.#findHosts(domain), this.#sts.find(domain)]);
      const signature = JSON.stringify([hosts, isAuthentic, sts?.mode, sts?.mx, pool]);
      const port = this.#deps.settings.mxPort;
      return { domain, lane: hosts[0]?.name ?? domain, signature, hosts, port, relay, isAuthentic, sts, sources };
    } catch (error) {
      if (error instanceof DnsFailure) return new Setback({ status: '4.4.3', reply: error.message });
      if (error instanceof Setback) return error;
      throw error;
    }
  }

  async #findHosts(domain: string): Promise<{ hosts: MxHost[]; isAuthentic: boolean }> {
    const { dns, settings } = this.#deps;
    const { nameExists, records, isAuthentic = false } = await dns.lookup(domain, 'MX');
    if (!nameExists) throw new Setback({ status: '5.1.2', reply: `The domain ${domain} does not exist.` });
    if (records.length === 0) {
      const hasAddress = async (type: 'A' | 'AAAA') => (await dns.lookup(domain, type)).records.length > 0;
      if (!(await hasAddress('A')) && !(await hasAddress('AAAA'))) {
        throw new Setback({ status: '5.4.4', reply: `The domain ${domain} has no mail server: no MX and no address.` });
      }
    }

    const named = records.flatMap(({ exchange, priority }) => {
      const name = canonicalDomain(exchange);
      return name === null ? [] : { name, priority };
    });
    if (records.length > 0 && named.length === 0) {
      throw new Setback({ status: '5.1.10', reply: `The domain ${domain} takes no mail: it has a null MX.` }); // RFC 7505
    }
    const all = records.length > 0 ? named : [{ name: domain, priority: 0 }];
    // If we are listed, only hosts that are preferred to us can bring the message closer.
    const ownPriority = Math.min(
      ...all.filter(({ name }) => name === settings.hostname).map(({ priority }) => priority),
    );
    const hosts = all.filter(({ priority }) => priority < ownPriority);
    if (hosts.length === 0) {
      throw new Setback({
        status: '5.4.6',
        reply: `The MX of ${domain} is this server, which does not have that domain.`,
      });
    }
    return { hosts: hosts.sort((a, b) => a.priority - b.priority || a.name.localeCompare(b.name)), isAuthentic };
  }
}

/** By preference, and at random among equals (RFC 5321 §5.1). */
export function inTryingOrder(hosts: MxHost[]): string[] {
  const drawn = hosts.map((host) => ({ ...host, lot: randomInt(2 ** 30) }));
  return drawn.sort((a, b) => a.priority - b.priority || a.lot - b.lot).map(({ name }) => name);
}
