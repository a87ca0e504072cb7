import { hash } from 'node:crypto';
import { asMessageIds, lastHeader, type Part } from '@postern/mime';

const IDENTIFYING_HEADERS = new Set(['message-id', 'from', 'reply-to', 'list-id', 'subject', 'date']);

/**
 * Gives, for each envelope recipient, the key that a sender's second try at this message would share. Trace headers
 * differ between tries, and are left out. The DMARC result is in, so that a forged copy that comes first cannot
 * suppress the real one. Mail without a Message-ID has no key: when in doubt, deliver.
 */
export function resendKeys(message: Part, dmarc: string): (recipient: string) => string | null {
  const { headers, raw, bodyStart } = message;
  if (!asMessageIds(lastHeader(headers, 'message-id')?.value ?? '')?.length) return () => null;
  const fields = headers
    .filter(({ key }) => IDENTIFYING_HEADERS.has(key))
    .map(({ start, end }) => raw.toString('latin1', start, end));
  const content = hash('sha256', [dmarc, hash('sha256', raw.subarray(bodyStart)), ...fields].join('\n'));
  return (recipient) => hash('sha256', `${content} ${recipient.toLowerCase()}`).slice(0, 32);
}
