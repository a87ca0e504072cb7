/** Finds a domain's MTA-STS policy (RFC 8461). One that we hold stays in force, whatever fails, until it expires. */
import { loadStsPolicy, saveStsPolicy, type StsPolicy } from '@postern/outbox';
import { describeError } from '@postern/platform';
import { Targets } from '@postern/targets';
import { LRUCache } from 'lru-cache';
import { parsePolicy, validateMx } from 'mailauth/lib/mta-sts.js';
import type { OutboundDeps } from './outbound.ts';

const MAX_POLICY_BYTES = 64 * 1024;
/** RFC 8461 §3.3. */
const FETCH_PAUSE_MS = 300_000;
/** Another worker may have fetched a policy meanwhile. */
const STORED_MS = 60_000;

export class MtaSts {
  readonly #deps: OutboundDeps;
  readonly #stored = new LRUCache<string, { policy: StsPolicy | undefined }>({ max: 10_000, ttl: STORED_MS });
  readonly #failed = new LRUCache<string, true>({ max: 10_000, ttl: FETCH_PAUSE_MS });

  constructor(deps: OutboundDeps) {
    this.#deps = deps;
  }

  /** Undefined if there is none to apply. */
  async find(domain: string): Promise<StsPolicy | undefined> {
    const [id, stored] = await Promise.all([this.#announcedId(domain), this.#load(domain)]);
    let policy = stored && stored.expiresAt > Date.now() ? stored : undefined;
    // It is refreshed at half its life, so that blocking one fetch is not enough to end it.
    const isFresh = policy && policy.id === id && policy.expiresAt - Date.now() > policy.maxAge * 500;
    if (id !== undefined && !isFresh && !this.#failed.has(`${domain} ${id}`)) {
      policy = (await this.#refresh(domain, id)) ?? policy;
    }
    return policy?.mode === 'none' ? undefined : policy;
  }

  forgetFailures(): void {
    this.#failed.clear();
  }

  async #announcedId(domain: string): Promise<string | undefined> {
    const answer = await this.#deps.dns.lookup(`_mta-sts.${domain}`, 'TXT').catch(() => undefined);
    const [record, second] = (answer?.records ?? [])
      .map((pieces) => pieces.join(''))
      .filter((text) => /^v=STSv1\s*;/.test(text));
    return second === undefined ? /;\s*id=([^\s;]+)/.exec(record ?? '')?.[1] : undefined;
  }

  async #load(domain: string): Promise<StsPolicy | undefined> {
    const known = this.#stored.get(domain);
    if (known) return known.policy;
    const policy = await loadStsPolicy(this.#deps.outbox.parts.database, domain);
    this.#stored.set(domain, { policy });
    return policy;
  }

  async #refresh(domain: string, id: string): Promise<StsPolicy | undefined> {
    const { log, outbox, onTlsOutcome } = this.#deps;
    const policy = await this.#fetch(domain, id).catch((error: unknown) => {
      this.#failed.set(`${domain} ${id}`, true);
      log.warn({ domain, reason: describeError(error) }, 'cannot fetch an MTA-STS policy');
      const nowhere = { mxHost: '', sendingIp: undefined, receivingIp: undefined };
      onTlsOutcome?.({ domain, policyType: 'sts', policyStrings: [], result: 'sts-policy-fetch-error', ...nowhere });
    });
    if (!policy) return undefined;
    await saveStsPolicy(outbox.parts.database, domain, policy);
    this.#stored.set(domain, { policy });
    return policy;
  }

  async #fetch(domain: string, id: string): Promise<StsPolicy> {
    const url = `https://mta-sts.${domain}:${this.#deps.settings.mtaStsPort}/.well-known/mta-sts.txt`;
    const { status, headers, body } = await new Targets(this.#deps).request(url, { maxBytes: MAX_POLICY_BYTES });
    if (status !== 200 || !/^text\/plain\b/i.test(headers['content-type'] ?? '')) {
      throw new Error(`The answer is ${status} ${headers['content-type']}, and not 200 text/plain.`);
    }
    const { mode, mx = [], maxAge = 0 } = parsePolicy(body);
    return { id, mode, mx, maxAge, expiresAt: Date.now() + maxAge * 1000 };
  }
}

/** RFC 8461 §4.1. */
export function allowsHost({ mode, mx }: StsPolicy, host: string): boolean {
  return validateMx(host, { mode, mx }).valid;
}

export function policyLines({ mode, mx, maxAge }: StsPolicy): string[] {
  return ['version: STSv1', `mode: ${mode}`, ...mx.map((host) => `mx: ${host}`), `max_age: ${maxAge}`];
}
