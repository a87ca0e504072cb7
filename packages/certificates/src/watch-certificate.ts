import { readFile } from 'node:fs/promises';
import { createSecureContext } from 'node:tls';
import {
  Certificate,
  describeError,
  type KeyPair,
  loadCertificate,
  type Log,
  PosternError,
  repeat,
  type Running,
  type Settings,
} from '@postern/platform';
import { type CertificateStore, CHALLENGE, CHANNEL, readStored, SERVER } from './stored.ts';

/** Files are read again, not watched: renewers replace them, swap symbolic links, and write the key and the chain apart. */
const REREAD_MS = 3000;

interface Parts extends CertificateStore {
  settings: Settings;
  log: Log;
}

/** The certificate as it is now: from the operator's files, else from ACME, else self-signed. */
export async function readCertificate(parts: Parts): Promise<KeyPair> {
  const { tlsCertFile, tlsKeyFile, acmeEmail } = parts.settings;
  if (tlsCertFile !== undefined) return readFiles(tlsCertFile, tlsKeyFile ?? tlsCertFile);
  const issued = acmeEmail === undefined ? undefined : (await readStored(parts)).get(SERVER);
  return issued === undefined ? (await loadCertificate(parts.settings)).current : { key: issued, cert: issued };
}

/** Keeps one thread's certificate current until closed. A replacement that cannot be used leaves the old one in place. */
export async function watchCertificate(parts: Parts): Promise<Running & { certificate: Certificate }> {
  const { settings, log, database } = parts;
  const certificate = new Certificate(await readCertificate(parts));
  const refresh = async () => {
    const pair = await readCertificate(parts);
    if (pair.cert !== certificate.current.cert) certificate.renew(pair);
  };

  if (settings.tlsCertFile !== undefined)
    return { certificate, ...repeat(log, 'reading the certificate', REREAD_MS, refresh) };
  if (settings.acmeEmail === undefined) return { certificate, close: async () => {} };

  let last = Promise.resolve();
  const onChange = () => {
    last = last
      .then(refresh)
      .then(async () => void (certificate.challenges = await readChallenges(parts)))
      .catch((err: unknown) => log.warn({ err }, 'reading the certificate failed'));
  };
  const listening = await database.listen(CHANNEL, onChange, onChange);
  return { certificate, close: () => listening.unlisten().then(() => last) };
}

async function readChallenges(parts: Parts): Promise<Map<string, KeyPair>> {
  const open = [...(await readStored(parts))].filter(([name]) => name.startsWith(CHALLENGE));
  return new Map(open.map(([name, pem]) => [name.slice(CHALLENGE.length), { key: pem, cert: pem }]));
}

async function readFiles(certFile: string, keyFile: string): Promise<KeyPair> {
  try {
    const [cert, key] = await Promise.all([readFile(certFile, 'utf8'), readFile(keyFile, 'utf8')]);
    if (!cert.includes('BEGIN CERTIFICATE') || !key.includes('PRIVATE KEY'))
      throw new Error('no certificate, or no key');
    createSecureContext({ cert, key });
    return { cert, key };
  } catch (error) {
    const cure = 'They must be readable PEM files: the full chain, and its unencrypted key.';
    throw new PosternError(
      'badSetting',
      `POSTERN_TLS_CERT_FILE and POSTERN_TLS_KEY_FILE cannot be used (${describeError(error)}). ${cure}`,
    );
  }
}
