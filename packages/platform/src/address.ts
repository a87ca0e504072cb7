/** The one spelling under which domains and local addresses are stored and compared. */
import { domainToASCII } from 'node:url';

export interface Address {
  local: string;
  domain: string;
}

const LABEL = /^[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9])?$/;

/** Most names are canonical as they come. Those in punycode, or that end like an IP address, need the full check. */
const PLAIN_DOMAIN = /^(?:(?!xn--)[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.)+[a-z]{1,63}$/;

/** Far more than SMTP carries. Punycode and normalization take time in the square of the length. */
const MAX_LENGTH = 1024;

/** Lower case and punycode (IDNA 2008, so ß stays ß), or null if this is no domain name. */
export function canonicalDomain(name: string): string | null {
  if (PLAIN_DOMAIN.test(name) && name.length <= 253) return name;
  // A URL host may be percent-encoded or followed by a path; a mail domain may not.
  if (name.length > MAX_LENGTH || /[%/?#\\\s]/.test(name)) return null;
  const ascii = domainToASCII(name).replace(/\.$/, '');
  return ascii.length <= 253 && ascii.split('.').every((label) => LABEL.test(label)) ? ascii : null;
}

/** Splits and folds an address for comparison with ours. Never use the result to address another server. */
export function parseAddress(address: string): Address | null {
  const at = address.lastIndexOf('@');
  const domain = canonicalDomain(address.slice(at + 1));
  if (at < 1 || domain === null || address.length > MAX_LENGTH || /\p{Cc}|\p{Cs}/u.test(address)) return null;
  return { local: unquote(address.slice(0, at)).toLowerCase().normalize('NFC'), domain };
}

export function canonicalAddress(address: string): string | null {
  const parsed = parseAddress(address);
  return parsed && `${parsed.local}@${parsed.domain}`;
}

/** As it is written. */
export function domainOf(address: string): string {
  return address.slice(address.lastIndexOf('@') + 1);
}

function unquote(local: string): string {
  return /^".+"$/.test(local) ? local.slice(1, -1).replace(/\\(.)/g, '$1') : local;
}
