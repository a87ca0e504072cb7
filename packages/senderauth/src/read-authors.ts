/** The addresses in From. A malformed field can be read in several ways, and DMARC must cover each. */
import { asAddresses, parseHeaders } from '@postern/mime';
import addressparser from 'nodemailer/lib/addressparser';
import type { Field } from './split-message.ts';

const UNAMBIGUOUS = /^from: (?:([\w.+-]+@[\w.-]+)|(?:[\w .'-]*|"[\w .,'-]*" )<([\w.+-]+@[\w.-]+)>)$/i;
/** Inside a domain these make another name, which has no policy and looks the same. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

export function readAuthors({ text }: Field): string[] {
  const plain = UNAMBIGUOUS.exec(text);
  const address = plain?.[1] ?? plain?.[2];
  if (address) return [address];

  const bytes = Buffer.from(text, 'latin1');
  const shownByUs = parseHeaders(bytes).flatMap(({ value }) => asAddresses(value));
  const shownByOthers = addressparser(bytes.toString('utf8', text.indexOf(':') + 1), { flatten: true });
  const addresses = [...shownByUs.map(({ email }) => email), ...shownByOthers.map((one) => one.address)];
  const asSeen = addresses.map((candidate) => candidate.replaceAll(UNSEEN, ''));
  return [...addresses, ...asSeen].filter((candidate) => candidate.includes('@'));
}
