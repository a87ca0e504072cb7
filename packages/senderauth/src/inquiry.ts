/**
 * The DNS questions behind one conclusion, such as an SPF result. An inquiry asks nothing new after
 * its deadline, and knows how long its answers hold, so that the conclusion can be kept that long.
 */
import { DnsFailure, type RecordType, type Resolver } from '@postern/dns';
import { LRUCache } from 'lru-cache';
import type { DNSResolver } from 'mailauth';

export interface Lookups {
  readonly dns: Resolver;
  /** By `Date.now()`. */
  readonly deadline: number;
}

export interface Inquiry {
  /** In the manner of `dns.promises.resolve`, which mailauth expects. */
  readonly resolver: DNSResolver;
  /** Lower it to 0 for a conclusion that must not be reused. */
  expiresAt: number;
}

const RECORD_TYPES: readonly RecordType[] = ['TXT', 'A', 'AAAA', 'MX', 'PTR', 'CNAME'];
const MAX_CONCLUSIONS = 5000;
/** Strangers choose what goes into a key. */
const MAX_KEY_LENGTH = 600;

/** Conclusions drawn from DNS, each kept until the first of its answers expires. */
export class Conclusions<Value> {
  readonly #kept = new LRUCache<string, { value: Value; expiresAt: number }>({
    max: MAX_CONCLUSIONS,
  });

  /** `key` must hold everything besides DNS that the conclusion depends on. */
  async get(key: string, lookups: Lookups, conclude: (inquiry: Inquiry) => Promise<Value>) {
    const kept = this.#kept.get(key);
    if (kept && kept.expiresAt > Date.now()) return kept.value;

    const inquiry = startInquiry(lookups);
    const value = await conclude(inquiry);
    if (key.length <= MAX_KEY_LENGTH) this.#kept.set(key, { value, expiresAt: inquiry.expiresAt });
    return value;
  }
}

function startInquiry({ dns, deadline }: Lookups): Inquiry {
  const inquiry = { resolver: resolve, expiresAt: Infinity };

  // mailauth's type has a list for each type of record, where the resolver's has one list of any.
  function resolve(name: string, typeName: string): ReturnType<DNSResolver>;
  async function resolve(name: string, typeName: string): Promise<unknown[]> {
    const { nameExists, records } = await lookup(name, typeName);
    if (records.length > 0) return [...records];
    const code = nameExists ? 'ENODATA' : 'ENOTFOUND';
    throw Object.assign(new Error(`${name} has no ${typeName} record`), { code });
  }

  async function lookup(name: string, typeName: string) {
    try {
      const type = RECORD_TYPES.find((known) => known === typeName);
      if (!type) throw new Error(`Records of type ${typeName} cannot be looked up`);
      if (Date.now() >= deadline) throw new DnsFailure('ETIMEOUT', 'DNS took too long');
      const answer = await dns.lookup(name, type);
      inquiry.expiresAt = Math.min(inquiry.expiresAt, answer.expiresAt);
      return answer;
    } catch (error) {
      inquiry.expiresAt = 0;
      throw error;
    }
  }

  return inquiry;
}
