/** Mail that one sender writes to many: what is expected of it, and whether it is marketing. */
import { lastHeader, type Part, type Summary } from '@postern/mime';
import { bodyTexts } from '../body-texts.ts';
import { type Reason, reason } from '../reasons.ts';

const OFFER =
  /\d ?% (?:off|discount|rabatt|de r[ée]duc|de descuento)|[$€£]\d+ off|\b(?:sale|deals?|discounts?|coupons?|promo(?:tion| code)?|clearance|free (?:shipping|delivery)|(?:shop|buy|order) now|(?:special|exclusive|limited.time) offers?|save (?:up to|[$€£]?\d+)|new (?:arrivals|collection)|black friday|angebote?|gutschein|soldes|ofertas?|rebajas)\b/i;
const TRANSACTION =
  /\b(?:receipt|invoice|statement|password|verif\w+|confirm\w*|(?:security|one.time|login|sign.in|your) code|(?:your|order) (?:order|booking|payment|#)|has shipped|rechnung|facture)/i;
const CAMPAIGN_FIELD = /^x-(?:campaign|mc-user|mailchimp|kmail-message|sib-id|rpcampaign)/;

/** A discussion list is not: its members write the mail, and passing it on breaks their signatures. */
export function isBulk({ headers }: Part): boolean {
  const valueOf = (key: string) => lastHeader(headers, key)?.value;
  if (valueOf('list-post')?.includes('<') || valueOf('mailing-list') || valueOf('x-beenthere')) return false;
  return valueOf('list-unsubscribe') !== undefined || valueOf('precedence')?.trim().toLowerCase() === 'bulk';
}

/** `dmarc` is the result of that check, or undefined where it is not known. */
export function checkBulkSender({ headers }: Part, dmarc: string | undefined): Reason[] {
  const valueOf = (key: string) => lastHeader(headers, key)?.value ?? '';
  const isUnaligned = dmarc !== undefined && dmarc !== 'pass' && dmarc !== 'temperror';
  // RFC 8058 §3.1.
  const hasOneClick =
    /<\s*https:/i.test(valueOf('list-unsubscribe')) &&
    /List-Unsubscribe=One-Click/i.test(valueOf('list-unsubscribe-post'));
  // There is nothing to unsubscribe from in an automatic reply or a notice.
  const isNotice = /^\s*auto-/i.test(valueOf('auto-submitted'));
  return [
    ...(isUnaligned ? [reason('bulkUnaligned')] : []),
    ...(hasOneClick || isNotice ? [] : [reason('bulkWithoutOneClick')]),
  ];
}

/** For bulk mail. */
export function isMarketing(
  message: Part,
  { subject = '', inReplyTo }: Pick<Summary, 'subject' | 'inReplyTo'>,
): boolean {
  if (inReplyTo) return false;
  if (TRANSACTION.test(subject)) return false;
  if (OFFER.test(subject) || message.headers.some(({ key }) => CAMPAIGN_FIELD.test(key))) return true;
  return bodyTexts(message).some(({ text }) => OFFER.test(text));
}
