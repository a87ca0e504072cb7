/** Signs a message with DKIM (RFC 6376), relaxed/relaxed. The RSA operation runs off the event loop. */
import { type KeyObject, sign } from 'node:crypto';
import { promisify } from 'node:util';
import { formatRelaxedLine } from 'mailauth/lib/tools.js';
import { RelaxedBodyHash } from './lean-dkim-verifier.ts';
import type { SplitMessage } from './split-message.ts';

/** Listed once more than they occur, so that nobody can add one to a signed message (RFC 6376 §8.15). */
const SEALED_FIELDS = ['from', 'to', 'cc', 'subject', 'date', 'message-id', 'reply-to', 'content-type'];
const SIGNED_FIELDS = [
  ...SEALED_FIELDS,
  'sender',
  'in-reply-to',
  'references',
  'mime-version',
  'content-transfer-encoding',
  'auto-submitted',
  'list-id',
  'list-unsubscribe',
  'list-unsubscribe-post',
];
const NAMES_PER_LINE = 6;

export interface Signer {
  domain: string;
  selector: string;
  privateKey: KeyObject;
}

/** The DKIM-Signature field, with its CRLF, for a message whose lines all end in CRLF. */
export async function signMessage({ bytes, fields, bodyStart }: SplitMessage, signer: Signer): Promise<string> {
  const bodyHash = new RelaxedBodyHash('sha256');
  bodyHash.update(bytes.subarray(bodyStart));

  // Fields of one name are signed from the bottom up (RFC 6376 §5.4.2).
  const covered = fields.filter(({ name }) => SIGNED_FIELDS.includes(name)).toReversed();
  const names = [...covered.map(({ name }) => name), ...SEALED_FIELDS];
  const list = names.map((name, index) => (index > 0 && index % NAMES_PER_LINE === 0 ? `\r\n\t${name}` : name));
  const unsigned =
    `DKIM-Signature: v=1; a=rsa-sha256; c=relaxed/relaxed; d=${signer.domain};\r\n` +
    `\ts=${signer.selector}; t=${Math.floor(Date.now() / 1000)};\r\n` +
    `\th=${list.join(':')};\r\n` +
    `\tbh=${bodyHash.digest('base64')};\r\n` +
    '\tb=';

  const lines = covered.map(({ text }) => formatRelaxedLine(text, '\r\n'));
  const signature = await promisify(sign)(
    'sha256',
    Buffer.concat([...lines, formatRelaxedLine(unsigned)]),
    signer.privateKey,
  );
  return `${unsigned}${signature.toString('base64').replace(/.{72}/g, '$&\r\n\t')}\r\n`;
}
