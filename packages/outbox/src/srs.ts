/** The Sender Rewriting Scheme: a forward leaves under our domain, so that SPF passes, and its bounces find their way back. */
import { createHmac } from 'node:crypto';
import { DAY_MS, domainOf, type MasterKey } from '@postern/platform';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
/** The time stamp is two letters, and so counts days modulo this. */
const STAMP_DAYS = 1024;
const VALID_DAYS = 21;
const SRS_ADDRESS = /^SRS0=([\da-f]{10})=([a-z2-7]{2})=([^=]+)=(.+)@[^@]+$/i;

/** The envelope sender of a forward that leaves from `domain`. The empty sender stays empty. */
export function rewriteSender(masterKey: MasterKey, sender: string, domain: string): string {
  if (sender === '') return '';
  const day = today() % STAMP_DAYS;
  const stamp = `${BASE32[day >> 5]}${BASE32[day & 31]}`;
  const local = sender.slice(0, Math.max(sender.lastIndexOf('@'), 0));
  // Quotes, spaces and the like could not stand inside our local part.
  const escaped = local.replace(/[\s"(),:;<>@[\\\]%]/gu, (character) => `%${Buffer.from(character).toString('hex')}%`);
  const origin = `${stamp}=${domainOf(sender)}=${escaped}`;
  return `SRS0=${signatureOf(masterKey, origin)}=${origin}@${domain}`;
}

/** The sender that `rewriteSender` made this address from, unless it is forged or older than three weeks. */
export function originalSender(masterKey: MasterKey, address: string): string | undefined {
  const [, signature, stamp = '', domain, escaped = ''] = SRS_ADDRESS.exec(address) ?? [];
  if (signature?.toLowerCase() !== signatureOf(masterKey, `${stamp}=${domain}=${escaped}`)) return undefined;
  const [high = 0, low = 0] = Array.from(stamp.toUpperCase(), (letter) => BASE32.indexOf(letter));
  if ((today() - (high * 32 + low)) % STAMP_DAYS > VALID_DAYS) return undefined;
  return `${escaped.replace(/%([\da-f]+)%/gi, (_, hex: string) => Buffer.from(hex, 'hex').toString())}@${domain}`;
}

/** Some servers change the case of an address, so the signature ignores it. */
function signatureOf(masterKey: MasterKey, origin: string): string {
  return createHmac('sha256', masterKey.derive('srs')).update(origin.toLowerCase()).digest('hex').slice(0, 10);
}

function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}
