/** The operator's choices of how mail leaves: a relay for a domain or for all, and the addresses that it comes from. */
import { isIP } from 'node:net';
import { unescape } from 'node:querystring';
import { canonicalDomain, DAY_MS, PosternError } from '@postern/platform';
import type { OutboxParts } from './model.ts';
import { wakeAllWorkers } from './wake.ts';

/** Mail without a route, and a route without a pool, use this one. While it is empty the system picks the address. */
export const DEFAULT_POOL = 'default';
const WARM_UP_DAYS = 14;
const TLS_LEVELS = ['none', 'opportunistic', 'encrypt', 'verify'] as const;

export interface Relay {
  host: string;
  port: number;
  hasImplicitTls: boolean;
  tls: (typeof TLS_LEVELS)[number];
  login: { user: string; pass: string } | undefined;
}

export interface RouteRule {
  /** A domain, `*.domain` for those under it, or `*`. */
  domain: string;
  /** Undefined for the domain's MX. */
  relay: Relay | undefined;
  pool: string;
}

export interface SourceAddress {
  address: string;
  pool: string;
  helo: string | null;
  /** Today's, while it warms up. */
  cap: number | null;
  sentToday: number;
}

export class Routes {
  readonly #parts: OutboxParts;

  constructor(parts: OutboxParts) {
    this.#parts = parts;
  }

  /** With POSTERN_SMARTHOST as the rule for `*`, unless there is one. */
  async list(): Promise<RouteRule[]> {
    const { database, masterKey, settings } = this.#parts;
    const rows = await database<{ domain: string; relay: Buffer | null; pool: string }[]>`
      select domain, relay, pool from outbound_routes order by domain`;
    const rules = rows.map(({ relay, ...rule }) => ({
      ...rule,
      relay: relay ? parseRelay(masterKey.unwrap(relay).toString()) : undefined,
    }));
    if (settings.smarthost === undefined || rules.some(({ domain }) => domain === '*')) return rules;
    return [...rules, { domain: '*', relay: parseRelay(settings.smarthost), pool: DEFAULT_POOL }];
  }

  async set(pattern: string, relay: string | undefined, pool = DEFAULT_POOL): Promise<void> {
    const { database, masterKey } = this.#parts;
    if (relay !== undefined) parseRelay(relay);
    if (pool !== DEFAULT_POOL && !(await this.sources()).some((source) => source.pool === pool)) {
      throw new PosternError('noSuchPool', `There is no pool ${pool}. Make it with \`postern pool add\`.`);
    }
    await database`
      insert into outbound_routes (domain, relay, pool)
      values (${checkPattern(pattern)}, ${relay === undefined ? null : masterKey.wrap(Buffer.from(relay))}, ${pool})
      on conflict (domain) do update set relay = excluded.relay, pool = excluded.pool`;
    await wakeAllWorkers(database);
  }

  async remove(pattern: string): Promise<void> {
    const { database } = this.#parts;
    const { count } = await database`delete from outbound_routes where domain = ${checkPattern(pattern)}`;
    if (count === 0)
      throw new PosternError('noSuchRoute', `There is no route for ${pattern}. See \`postern route list\`.`);
    await wakeAllWorkers(database);
  }

  async sources(): Promise<SourceAddress[]> {
    const day = today();
    return this.#parts.database<SourceAddress[]>`
      select address, pool, helo, case when day = ${day} then day_count else 0 end as sent_today,
        case when ${day} - first_day < ${WARM_UP_DAYS} then first_day_cap::bigint << greatest(${day} - first_day, 0) end as cap
      from source_addresses order by pool, address`;
  }

  /** With `firstDayCap` the address warms up: that many messages today, and twice as many each day for two weeks. */
  async addSource(
    pool: string,
    address: string,
    options: { helo?: string | undefined; firstDayCap?: number | undefined },
  ) {
    const { database } = this.#parts;
    const helo = options.helo === undefined ? null : canonicalDomain(options.helo);
    if (!isIP(address)) throw new PosternError('badAddress', `${address} is not an IP address.`);
    if (options.helo !== undefined && helo === null)
      throw new PosternError('badDomain', `${options.helo} is not a host name.`);
    await database`
      insert into source_addresses (address, pool, helo, first_day_cap, first_day)
      values (${address}, ${pool}, ${helo}, ${options.firstDayCap ?? null}, ${today()})
      on conflict (address) do update
      set (pool, helo, first_day_cap) = (excluded.pool, excluded.helo, excluded.first_day_cap)`;
    await wakeAllWorkers(database);
  }

  async removeSource(address: string): Promise<void> {
    const { database } = this.#parts;
    const { count } = await database`delete from source_addresses where address = ${address}`;
    if (count === 0) throw new PosternError('noSuchAddress', `${address} is in no pool. See \`postern pool list\`.`);
    await wakeAllWorkers(database);
  }

  /** Counts one message against a warming address, for all workers at once. False if it has reached its cap. */
  async spend({ address, cap }: SourceAddress): Promise<boolean> {
    if (cap === null) return true;
    const day = today();
    const { count } = await this.#parts.database`
      update source_addresses set day = ${day}, day_count = case when day = ${day} then day_count + 1 else 1 end
      where address = ${address} and (day <> ${day} or day_count < ${cap}::bigint)`;
    return count > 0;
  }
}

/** The most specific rule for a domain. */
export function ruleFor(rules: RouteRule[], domain: string): RouteRule | undefined {
  const parents = domain.split('.').map((_, index, labels) => ['*', ...labels.slice(index + 1)].join('.'));
  return [domain, ...parents].map((pattern) => rules.find((rule) => rule.domain === pattern)).find(Boolean);
}

/** Reads `smtp[s]://user:password@host:port?tls=level`. A password needs verified TLS unless the URL says otherwise. */
function parseRelay(text: string): Relay {
  const url = URL.parse(text.includes('://') ? text : `smtp://${text}`);
  const hasImplicitTls = url?.protocol === 'smtps:';
  const level = url?.searchParams.get('tls') ?? (hasImplicitTls || url?.username ? 'verify' : 'opportunistic');
  const tls = TLS_LEVELS.find((known) => known === level);
  if (!url?.hostname || !tls || !(hasImplicitTls || url.protocol === 'smtp:')) {
    const form = `smtp://user:password@relay.example.org:587, with an optional ?tls=${TLS_LEVELS.join('|')}`;
    throw new PosternError('badRelay', `The relay must be a URL such as ${form}.`);
  }
  const login = url.username ? { user: unescape(url.username), pass: unescape(url.password) } : undefined;
  const port = Number(url.port) || (hasImplicitTls ? 465 : 25);
  return { host: url.hostname.replace(/^\[|\]$/g, '').toLowerCase(), port, hasImplicitTls, tls, login };
}

function checkPattern(pattern: string): string {
  if (pattern === '*') return pattern;
  const star = pattern.startsWith('*.') ? '*.' : '';
  const domain = canonicalDomain(pattern.slice(star.length));
  if (domain === null)
    throw new PosternError('badDomain', `${JSON.stringify(pattern)} is not a domain, *.domain or *.`);
  return star + domain;
}

function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}
