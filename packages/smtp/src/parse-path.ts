/**
 * Reads the address of MAIL FROM or RCPT TO (RFC 5321 section 4.1.2, RFC 6531 section 3.3).
 * Like other servers it forgives what devices really send: no brackets, a space after the colon,
 * and stray dots in the local part.
 */
import { isIPv4, isIPv6 } from 'node:net';
import { canonicalDomain } from '@postern/platform';

export interface Path {
  /** As written, without brackets or source route. Empty for `<>`. */
  address: string;
  parameters: string;
}

/** Twice what RFC 5321 section 4.5.3.1.3 promises, for the long return paths of lists and forwarders. */
const MAX_ADDRESS_BYTES = 512;
const PATH = /^(?:<(?:@[^\s:<>"]+:)?((?:"(?:[^"\\]|\\.)*")?[^\s<>"]*)>|([^\s<>"]+))(?:\s+(.*))?$/;
const MAILBOX = /^(?:".*"|[^@\\]+)@([^@]+)$/;
const UNPRINTABLE = /[\p{Cc}\u200B\u2028\u2029\u2060\uFEFF]/u;

export function parsePath(verb: 'mail from' | 'rcpt to', line: string): Path | undefined {
  const colon = line.indexOf(':');
  if (colon === -1 || line.slice(0, colon).trim().toLowerCase() !== verb) return undefined;
  const match = PATH.exec(line.slice(colon + 1).trim());
  if (!match) return undefined;

  const address = match[1] ?? match[2] ?? '';
  const needsNoDomain = address.toLowerCase() === (verb === 'mail from' ? '' : 'postmaster');
  return needsNoDomain || isMailbox(address) ? { address, parameters: match[3] ?? '' } : undefined;
}

function isMailbox(address: string): boolean {
  if (Buffer.byteLength(address) > MAX_ADDRESS_BYTES || UNPRINTABLE.test(address)) return false;
  const domain = MAILBOX.exec(address)?.[1];
  if (domain === undefined) return false;

  const [, ipv6Tag, literal] = /^\[(IPv6:)?(.*)\]$/i.exec(domain) ?? [];
  if (literal === undefined) return canonicalDomain(domain) !== null;
  return ipv6Tag ? isIPv6(literal) : isIPv4(literal);
}
