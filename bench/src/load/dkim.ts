/** Signs the load (RFC 6376, relaxed/relaxed) with none of Postern's code, and with a new key each run. */
import { generateKeyPairSync, hash, sign } from 'node:crypto';

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const SIGNED_FIELDS = ['from', 'subject', 'message-id'];

export const DKIM_RECORD = `v=DKIM1; k=rsa; p=${publicKey.export({ type: 'spki', format: 'der' }).toString('base64')}`;

/** The DKIM-Signature field for a message with these header fields and this body. */
export function dkimSignature(fields: string[], body: string, domain: string): string {
  const relaxed = fields.map(relaxField);
  const covered = SIGNED_FIELDS.flatMap((name) => relaxed.findLast((field) => field.startsWith(`${name}:`)) ?? []);
  const names = covered.map((field) => field.slice(0, field.indexOf(':')));
  const bodyHash = hash('sha256', Buffer.from(relaxBody(body), 'latin1'), 'base64');
  const unsigned =
    `DKIM-Signature: v=1; a=rsa-sha256; c=relaxed/relaxed; d=${domain}; s=s1;\r\n` +
    ` h=${names.join(':')}; bh=${bodyHash};\r\n b=`;
  const input = Buffer.from([...covered, relaxField(unsigned)].join('\r\n'), 'latin1');
  return unsigned + sign('sha256', input, privateKey).toString('base64');
}

function relaxField(field: string): string {
  return field
    .replaceAll('\r\n', '')
    .replace(/[ \t]+/g, ' ')
    .replace(/^([^:]*?) ?: ?/, (_, name: string) => `${name.toLowerCase()}:`)
    .replace(/ $/, '');
}

function relaxBody(body: string): string {
  let text = body.replace(/[ \t]+/g, ' ').replaceAll(' \r\n', '\r\n');
  while (text.endsWith('\r\n')) text = text.slice(0, -2);
  return text && `${text}\r\n`;
}
