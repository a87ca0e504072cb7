import { join } from 'node:path';
import { readOrCreate } from './files.ts';
import type { Settings } from './settings.ts';
import { DAY_MS } from './timing.ts';

export interface KeyPair {
  key: string;
  cert: string;
}

/** The TLS identity of every listener. */
export class Certificate {
  /** By host name, the answers to open ACME challenges (RFC 8737). */
  challenges = new Map<string, KeyPair>();
  #current: KeyPair;
  readonly #listeners: ((pair: KeyPair) => void)[] = [];

  constructor(pair: KeyPair) {
    this.#current = pair;
  }

  get current(): KeyPair {
    return this.#current;
  }

  onRenewal(listener: (pair: KeyPair) => void): void {
    this.#listeners.push(listener);
  }

  renew(pair: KeyPair): void {
    this.#current = pair;
    for (const listener of this.#listeners) listener(pair);
  }
}

/** Loads the self-signed certificate for the host name, making it on first use. */
export async function loadCertificate({
  dataDir,
  hostname,
}: Pick<Settings, 'dataDir' | 'hostname'>): Promise<Certificate> {
  const pem = await readOrCreate(join(dataDir, 'tls', `${hostname}.pem`), () => selfSign(hostname));
  return new Certificate({ key: pem, cert: pem });
}

async function selfSign(hostname: string): Promise<string> {
  const { generate } = await import('selfsigned');
  const notAfterDate = new Date(Date.now() + 3650 * DAY_MS);
  const pair = await generate([{ name: 'commonName', value: hostname }], {
    algorithm: 'sha256',
    keySize: 2048,
    notAfterDate,
  });
  return `${pair.private}\n${pair.cert}\n`;
}
