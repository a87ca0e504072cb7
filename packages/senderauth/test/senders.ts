/** Domains with their own DNS and keys. Signing is by mailauth's signer, which shares none of our shortcuts. */
import { generateKeyPairSync } from 'node:crypto';
import { createResolver } from '@postern/dns';
import { startDns } from '@postern/testkit';
import { dkimSign } from 'mailauth';
import { onTestFinished } from 'vitest';
import { authenticateSender, createVerifier, splitMessage } from '../src/index.ts';

const pair = generateKeyPairSync('rsa', { modulusLength: 2048 });
export const privateKey = pair.privateKey.export({ type: 'pkcs8', format: 'pem' });
export const keyRecord = `v=DKIM1; p=${pair.publicKey.export({ type: 'spki', format: 'der' }).toString('base64')}`;

export const mailFrom = (author, body = 'Hello  there \r\n') => `From: ${author}\r\nSubject: Hi\r\n\r\n${body}`;

export async function signed(text, signingDomain, options = {}) {
  const signatureData = [{ signingDomain, selector: 's1', privateKey, ...options }];
  const { signatures } = await dkimSign(Buffer.from(text, 'latin1'), { signatureData });
  return signatures + text;
}

/** bank.test sends from 192.0.2.1 and asks for rejection. Unless told, mail comes from somewhere else. */
export async function startSenders({ ttl = 0, deadlineMs = 8000, lookupMs = 6000 } = {}) {
  const dns = await startDns({ negativeTtl: ttl });
  onTestFinished(() => dns[Symbol.asyncDispose]());
  const publish = (name, text) => dns.set(name, 'TXT', [text], ttl);
  publish('bank.test', 'v=spf1 ip4:192.0.2.1 -all');
  publish('_dmarc.bank.test', 'v=DMARC1; p=reject');
  publish('s1._domainkey.bank.test', keyRecord);

  const resolver = createResolver({ servers: [dns.address], deadlineMs: lookupMs });
  const verifier = createVerifier({ dns: resolver, hostname: 'mx.test', deadlineMs });
  async function check(text, origin = {}) {
    const message = splitMessage(Buffer.from(text, 'latin1'), 1_000_000);
    const from = { ip: '198.51.100.7', helo: 'far.test', sender: 'x@far.test', ...origin };
    const { verdict, header } = await authenticateSender(verifier, from, message);
    return { ...verdict, header };
  }
  return { dns, publish, check };
}
