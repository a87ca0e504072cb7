/** The load: real messages from the corpus, made unique and signed by senders whose SPF, DKIM and DMARC all pass. */
import { createCipheriv, hash } from 'node:crypto';
import { dotStuff } from '../clients/smtp.ts';
import { readCorpus, type CorpusMessage } from './corpus.ts';
import { dkimSignature } from './dkim.ts';

export const SENDER_DOMAINS = Array.from({ length: 20 }, (_, index) => `sender${index}.test`);

export interface Mail {
  from: string;
  /** Dot-stuffed, ready to follow DATA. */
  data: Buffer;
  /** A word that no other message has. */
  token?: string;
}

interface Parts {
  fields: string[];
  body: string;
}

let serial = 0;

/** `attachmentBytes` says how large an attachment, if any, the message with an index carries. */
export function makeMail(seed: string, count: number, attachmentBytes = (_index: number) => 0): Mail[] {
  const originals = readCorpus(seed).filter(isPlainHam);
  return Array.from({ length: count }, (_, index) => {
    const original = originals[index % originals.length];
    if (!original) throw new Error('The corpus is empty.');
    return personalise(split(original.text), serial++, attachmentBytes(index));
  });
}

/** The same messages as a user's program would submit them. */
export function makeUnsignedMail(seed: string, count: number, authorOf: (index: number) => string): Mail[] {
  const originals = readCorpus(seed).filter(isPlainHam);
  return Array.from({ length: count }, (_, index) => {
    const { fields, body } = split(originals[index % originals.length]?.text ?? '');
    const from = authorOf(index);
    const kept = fields.filter((field) => /^(to|cc|subject|date|mime-version|content-[\w-]+):/i.test(field));
    const header = [`From: ${from}`, `Message-ID: <${serial++}@example.test>`, ...kept];
    return { from, data: dotStuff([...header, '', body].join('\r\n')) };
  });
}

function personalise(original: Parts, number: number, attachmentBytes: number): Mail {
  const domain = SENDER_DOMAINS[number % SENDER_DOMAINS.length] ?? '';
  const from = `writer${number % 997}@${domain}`;
  const token = `zq${String(number).replace(/\d/g, (digit) => 'bcdfghjklm'.charAt(Number(digit)))}x`;
  const plain = {
    fields: [
      `From: ${from}`,
      `Message-ID: <${token}@${domain}>`,
      `Date: ${new Date().toUTCString().replace('GMT', '+0000')}`,
      ...original.fields.filter((field) => !/^(from|message-id|return-path|delivered-to|received|date):/i.test(field)),
    ],
    body: `${token}\r\n${original.body}`,
  };
  const { fields, body } = attachmentBytes > 0 ? withAttachment(plain, token, attachmentBytes) : plain;
  return { from, token, data: dotStuff([dkimSignature(fields, body, domain), ...fields, '', body].join('\r\n')) };
}

/** The attachment is noise, which like a photo neither compresses nor repeats. */
function withAttachment({ fields, body }: Parts, token: string, bytes: number): Parts {
  const noise = createCipheriv('aes-256-ctr', hash('sha256', token, 'buffer'), Buffer.alloc(16)).update(
    Buffer.alloc(bytes),
  );
  const isContent = (field: string): boolean => /^content-/i.test(field);
  const boundary = `mixed-${token}`;
  return {
    fields: [
      ...fields.filter((field) => !isContent(field) && !/^mime-version:/i.test(field)),
      'MIME-Version: 1.0',
      `Content-Type: multipart/mixed; boundary="${boundary}"`,
    ],
    body: [
      `--${boundary}`,
      ...fields.filter(isContent),
      '',
      body,
      `--${boundary}`,
      'Content-Type: image/jpeg',
      'Content-Disposition: attachment; filename="photo.jpg"',
      'Content-Transfer-Encoding: base64',
      '',
      noise.toString('base64').replace(/.{76}(?=.)/g, '$&\r\n'),
      `--${boundary}--`,
      '',
    ].join('\r\n'),
  };
}

/** Good mail whose body is one unencoded text part, so that a token put first is searchable text. */
function isPlainHam({ isSpam, text }: CorpusMessage): boolean {
  const isEncoded = (field: string): boolean => /^content-(type: *multipart|transfer-encoding: *base64)/i.test(field);
  return !isSpam && !split(text).fields.some(isEncoded);
}

function split(text: string): Parts {
  const cut = text.indexOf('\r\n\r\n');
  return { fields: text.slice(0, cut).split(/\r\n(?![ \t])/), body: text.slice(cut + 4) };
}
