/** What `postern doctor` looks at. */
import { X509Certificate } from 'node:crypto';
import { statfs } from 'node:fs/promises';
import { readCertificate } from '@postern/certificates';
import { resolverFor } from '@postern/dns';
import { DAY_MS, describeError, formatSize, LOOPBACK, networkTest, type Settings } from '@postern/platform';
import { dnsRecords, type Finding, loadDnsChecks } from '@postern/publish';
import { checkInstallation, openQueue, type Stores } from '@postern/stores';

const LOW_DISK_BYTES = 2 * 2 ** 30;
const EXPIRY_WARNING_DAYS = 14;
const LATE_SECONDS = 300;

type Fault = Omit<Finding, 'subject'> | undefined;

export async function examine(stores: Stores): Promise<Finding[]> {
  const checks: Record<string, () => Fault | Promise<Fault>> = {
    'Database and blob store': () => checkInstallation(stores).then(() => undefined),
    Queue: () => checkQueue(stores),
    Disk: () => checkDisk(stores.settings),
    Reachability: () => checkListening(stores.settings),
    Certificate: () => checkCertificate(stores),
  };
  const findings: Finding[] = [];
  for (const [subject, check] of Object.entries(checks)) {
    const fault = await Promise.try(check).catch((cause: unknown) => error(describeError(cause)));
    findings.push({ subject, level: 'ok', ...fault });
  }
  return stores.settings.isLocal ? findings : [...findings, ...(await checkDns(stores))];
}

async function checkDns(stores: Stores): Promise<Finding[]> {
  const parts = { settings: stores.settings, dns: resolverFor(stores.settings) };
  const { checkDomain, checkHost } = await loadDnsChecks();
  const findings = await checkHost(parts);
  const domains = await stores.directory.domains.list();
  // The domain of the first start is of no interest once there is a real one.
  for (const { name } of domains.filter((domain) => domain.name !== 'example.test' || domains.length === 1)) {
    findings.push(...(await checkDomain(parts, await dnsRecords(stores, name))));
  }
  return findings;
}

async function checkQueue(stores: Stores): Promise<Fault> {
  const queue = await openQueue(stores);
  const { parked, oldestDueSeconds } = await queue.measure().finally(() => queue.close());
  if (oldestDueSeconds > LATE_SECONDS)
    return error('Mail has waited over five minutes. Start a delivery worker, or read its log.');
  return parked > 0 ? warning(`${parked} messages are parked. See \`postern queue list\`.`) : undefined;
}

async function checkDisk({ dataDir }: Settings): Promise<Fault> {
  const { bavail, bsize, blocks } = await statfs(dataDir);
  const advice = `${formatSize(bavail * bsize)} are free in ${dataDir}. Make room: on a full disk, senders are told to try later.`;
  if (bavail * bsize < LOW_DISK_BYTES) return error(advice);
  return bavail < blocks * 0.05 ? warning(advice) : undefined;
}

function checkListening({ isLocal, listen, smtpPort }: Settings): Fault {
  if (isLocal)
    return warning('The server is in local mode, so DNS was not checked. Set POSTERN_HOSTNAME to go public.');
  if (networkTest(LOOPBACK)(listen))
    return warning('The server listens on loopback only. Set POSTERN_LISTEN=:: unless a proxy is in front.');
  return smtpPort === 25
    ? undefined
    : warning(`Mail comes to port 25, not ${smtpPort}. Set POSTERN_SMTP_PORT=25 unless it is forwarded.`);
}

async function checkCertificate(stores: Stores): Promise<Fault> {
  const { hostname, isLocal, acmeEmail } = stores.settings;
  const certificate = new X509Certificate((await readCertificate(stores)).cert);
  const cure = acmeEmail
    ? 'ACME needs port 443 to reach POSTERN_HTTP_PORT; the log has its last failure.'
    : 'Set POSTERN_ACME_EMAIL, or give a good one in POSTERN_TLS_CERT_FILE and POSTERN_TLS_KEY_FILE.';
  const days = Math.floor((certificate.validToDate.getTime() - Date.now()) / DAY_MS);
  if (days < 0) return error(`It has expired. ${cure}`);
  if (!certificate.checkHost(hostname)) return error(`It is not for ${hostname}. ${cure}`);
  if (!isLocal && certificate.issuer === certificate.subject)
    return error(`It is self-signed, so clients will refuse it. ${cure}`);
  return days < EXPIRY_WARNING_DAYS ? warning(`It expires in ${days} days. ${cure}`) : undefined;
}

function error(advice: string): Fault {
  return { level: 'error', advice };
}

function warning(advice: string): Fault {
  return { level: 'warning', advice };
}
