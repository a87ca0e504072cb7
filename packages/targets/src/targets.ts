import { isIP } from 'node:net';
import type { Resolver } from '@postern/dns';
import { describeError, type Settings } from '@postern/platform';
import { isPublicAddress } from './is-public-address.ts';
import type { TargetRequest, TargetResponse } from './request.ts';
import { TargetFailure } from './target-failure.ts';

/**
 * The guard on connections to a host that a stranger or a user chose. A name is resolved once, here, and the connection
 * goes to an address that was checked, so a name that changes its answer gains nothing. Every method rejects with a
 * `TargetFailure`.
 */
export class Targets {
  readonly #dns: Resolver;
  readonly #allowsPrivate: boolean;

  constructor({ dns, settings }: { dns: Resolver; settings: Pick<Settings, 'allowPrivateTargets'> }) {
    this.#dns = dns;
    this.#allowsPrivate = settings.allowPrivateTargets;
  }

  allows(address: string): boolean {
    return this.#allowsPrivate ? isIP(address) !== 0 : isPublicAddress(address);
  }

  /** The allowed addresses of a name or an address literal, IPv4 first; never none. Connect to these, not to `host`. */
  async addressesOf(host: string): Promise<string[]> {
    const literal = host.replace(/^\[(.*)\]$/, '$1');
    const { found, failure } = isIP(literal) ? { found: [literal], failure: undefined } : await this.#resolve(host);
    const allowed = found.filter((address) => this.allows(address));
    if (allowed.length > 0) return allowed;

    if (failure) throw new TargetFailure('dnsFailure', describeError(failure.reason), { cause: failure.reason });
    if (found.length === 0) throw new TargetFailure('noAddress', `${host} has no address.`);
    const cure = 'POSTERN_ALLOW_PRIVATE_TARGETS allows such addresses.';
    throw new TargetFailure('privateTarget', `${host} is not on the public Internet. ${cure}`);
  }

  /** One HTTP or HTTPS exchange. Any status is a response. */
  async request(url: string | URL, options: TargetRequest = {}): Promise<TargetResponse> {
    const { request } = await import('./request.ts');
    return request((host) => this.addressesOf(host), url, options);
  }

  async #resolve(host: string) {
    const answers = await Promise.allSettled([this.#dns.lookup(host, 'A'), this.#dns.lookup(host, 'AAAA')]);
    return {
      found: answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value.records : [])),
      failure: answers.find((answer) => answer.status === 'rejected'),
    };
  }
}
