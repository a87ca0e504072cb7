/** Which mail may get an automatic reply, and how often (RFC 5230 §4.5 and §4.6, RFC 3834 §2). */
import type { AccountWriter } from '@postern/mailstore';
import { asAddresses, type Part } from '@postern/mime';
import { canonicalAddress, DAY_MS, shortHash } from '@postern/platform';

const PROGRAM_ADDRESS =
  /^(?:mailer-daemon|postmaster|listserv|majordomo|owner-.*|.*-(?:request|owner)|(?:.*[-._+])?(?:bounces?|no[-._]?reply|do[-._]?not[-._]?reply)(?:[-._+=].*)?)@/i;
const ADDRESSEE_FIELD = /^(?:resent-)?(?:to|cc|bcc)$/;

/** Whether a person wrote this to the user, who is known by `ownAddresses`. `sender` is the envelope's. */
export function deservesReply({ headers, type }: Part, sender: string, ownAddresses: string[]): boolean {
  const own = new Set(ownAddresses.flatMap((address) => canonicalAddress(address) ?? []));
  const isOwn = (address: string) => own.has(canonicalAddress(address) ?? '');
  if (sender === '' || PROGRAM_ADDRESS.test(sender) || isOwn(sender) || type === 'multipart/report') return false;
  if (headers.some(({ key, value }) => marksProgramMail(key, value))) return false;
  const addressees = headers.filter(({ key }) => ADDRESSEE_FIELD.test(key)).flatMap(({ value }) => asAddresses(value));
  return addressees.some(({ email }) => isOwn(email));
}

/** Notes that the sender is being answered. False if they already were, with this handle, within the days. */
export async function claimReply(
  { sql, accountId }: AccountWriter,
  sender: string,
  { handle, days }: { handle: string; days: number },
): Promise<boolean> {
  const now = Date.now();
  const key = shortHash(`${sender.toLowerCase()} ${handle}`);
  const [, { count }] = await Promise.all([
    sql`delete from vacation_replies where account_id = ${accountId} and quiet_until <= ${now}`,
    sql`insert into vacation_replies values (${accountId}, ${key}, ${now + days * DAY_MS}) on conflict do nothing`,
  ]);
  return count > 0;
}

function marksProgramMail(key: string, value: string): boolean {
  if (key === 'auto-submitted') return !/^\s*no\b/i.test(value);
  if (key === 'precedence') return /bulk|list|junk/i.test(value);
  if (key === 'x-auto-response-suppress') return /\b(?:all|oof|autoreply)\b/i.test(value);
  return key.startsWith('list-') || key === 'mailing-list';
}
