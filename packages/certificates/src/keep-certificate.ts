import { X509Certificate } from 'node:crypto';
import type { Directory } from '@postern/directory';
import { addressesOf, type Resolver } from '@postern/dns';
import { exclusively, type Log, repeat, type Running, type Settings } from '@postern/platform';
import { AUTHORITY, type CertificateStore, readStored, SERVER, store } from './stored.ts';

/** Let's Encrypt allows five failures an hour. */
const CHECK_MS = 15 * 60_000;
const MAX_NAMES = 100;
const SERVICE_LABELS = ['mta-sts', 'autoconfig', 'autodiscover'];

interface Parts extends CertificateStore {
  settings: Settings;
  log: Log;
  dns: Resolver;
  directory: Directory;
}

/** Orders a certificate by ACME when there is none from this authority, it lacks a name, or two thirds of its life are over. */
export function keepCertificate(parts: Parts): Running {
  const { settings, log, database } = parts;
  const { acmeEmail: email, acmeUrl: directoryUrl, tlsCertFile } = settings;
  if (email === undefined || tlsCertFile !== undefined) return { close: async () => {} };

  const job = repeat(log, 'renewing the certificate', CHECK_MS, async () => {
    await exclusively(database, 'certificate', async () => {
      const names = await wantedNames(parts);
      const stored = await readStored(parts);
      if (stored.get(AUTHORITY) === directoryUrl && isGoodFor(stored.get(SERVER), names)) return;
      const { orderCertificate } = await import('./order-certificate.ts');
      await store(parts, SERVER, await orderCertificate(parts, { email, directoryUrl, names }));
      await store(parts, AUTHORITY, directoryUrl);
      log.info({ names }, 'certificate issued');
    });
  });
  // An order cannot be cancelled, and is not worth holding up a stop for.
  return { close: async () => void job.close() };
}

/** A name that DNS does not yet point here is left out, since one failed challenge would fail the whole order. */
async function wantedNames({ settings, dns, directory }: Parts): Promise<string[]> {
  const names = new Set([settings.hostname]);
  const ours = await addressesOf(dns, settings.hostname);
  const perDomain = (await directory.domains.list()).flatMap(({ name }) =>
    SERVICE_LABELS.map((label) => `${label}.${name}`),
  );
  for (const name of [new URL(settings.publicUrl).hostname, ...perDomain]) {
    const addresses = await addressesOf(dns, name).catch(() => []);
    if (addresses.length > 0 && addresses.every((address) => ours.includes(address))) names.add(name);
  }
  return [...names].slice(0, MAX_NAMES);
}

function isGoodFor(pem: string | undefined, names: string[]): boolean {
  if (pem === undefined) return false;
  const certificate = new X509Certificate(pem);
  const [from, to] = [certificate.validFromDate.getTime(), certificate.validToDate.getTime()];
  return Date.now() < to - (to - from) / 3 && names.every((name) => certificate.checkHost(name));
}
