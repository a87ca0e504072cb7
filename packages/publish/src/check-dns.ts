/** Looks at our names as a stranger's server would. What is judged is the effect, so an operator's own variants pass. */
import { addressesOf, type Resolver, reverseName } from '@postern/dns';
import { describeError, type Settings } from '@postern/platform';
import { authenticateSender, createVerifier, splitMessage } from '@postern/senderauth';
import { type DnsRecord, zoneLine } from './dns-records.ts';

export interface Finding {
  subject: string;
  /** An error stops or endangers mail; a warning loses only a nicety. */
  level: 'ok' | 'warning' | 'error';
  /** What is wrong, and how to fix it. */
  advice?: string | undefined;
}

interface Parts {
  settings: Settings;
  dns: Resolver;
}

const ESSENTIAL = new Set(['MX', 'SPF', 'DKIM', 'DMARC']);

/** The host name has addresses, and each points back to it. */
export async function checkHost({ settings: { hostname }, dns }: Parts): Promise<Finding[]> {
  let addresses: string[] = [];
  const forward = await judge(`Address of ${hostname}`, 'error', async () => {
    addresses = await addressesOf(dns, hostname);
    return addresses.length > 0 ? undefined : `Publish an A or AAAA record for ${hostname} with this server's address.`;
  });
  const reverse = addresses.map((address) =>
    judge(`Reverse DNS of ${address}`, 'error', async () => {
      const { records } = await dns.lookup(reverseName(address), 'PTR');
      if (records.some((name) => isSameName(name, hostname))) return undefined;
      return `It is ${records.join(', ') || 'not set'}. Ask whoever gave you the address to set it to ${hostname}.`;
    }),
  );
  return [forward, ...(await Promise.all(reverse))];
}

export function checkDomain(parts: Parts, records: DnsRecord[]): Promise<Finding[]> {
  return Promise.all(
    records.map((record) =>
      judge(`${record.purpose} ${record.name}`, ESSENTIAL.has(record.purpose) ? 'error' : 'warning', async () => {
        const fault = await findFault(parts, record);
        return fault && `${fault} Publish: ${zoneLine(record)}`;
      }),
    ),
  );
}

async function findFault(parts: Parts, { purpose, name, type, value }: DnsRecord): Promise<string | undefined> {
  const { dns, settings } = parts;
  if (purpose === 'SPF' || purpose === 'DMARC') return findSenderFault(parts, purpose, name.replace(/^_dmarc\./, ''));

  if (type === 'MX') {
    const [first] = (await dns.lookup(name, 'MX')).records.toSorted((a, b) => a.priority - b.priority);
    if (!first) return 'There is none.';
    return isSameName(first.exchange, settings.hostname)
      ? undefined
      : `Mail goes first to ${first.exchange || 'nowhere'}.`;
  }
  if (type === 'SRV') {
    const { records } = await dns.lookup(name, 'SRV');
    const isThere = records.some(({ port, name: target }) => value.endsWith(` ${port} ${target.toLowerCase()}.`));
    return isThere ? undefined : 'It does not name this server and port.';
  }
  if (type === 'CNAME') {
    const [theirs, ours] = await Promise.all([addressesOf(dns, name), addressesOf(dns, value)]);
    return theirs.some((address) => ours.includes(address)) ? undefined : 'It does not lead to this server.';
  }

  // Where reports go is the operator's choice; keys and policy ids are ours.
  const [version = '', ...tags] = tagsOf(value);
  const needed = purpose === 'TLS-RPT' ? [version] : tags.slice(-1);
  const published = (await dns.lookup(name, 'TXT')).records.map((pieces) => tagsOf(pieces.join('')));
  if (published.length === 0) return 'There is none.';
  return published.some((found) => needed.every((tag) => found.includes(tag))) ? undefined : 'It has another value.';
}

/** Puts an unsigned message from each of our addresses through the checks that a receiver makes. */
async function findSenderFault(
  { dns, settings: { hostname } }: Parts,
  purpose: 'SPF' | 'DMARC',
  domain: string,
): Promise<string | undefined> {
  const sender = `postmaster@${domain}`;
  const message = splitMessage(Buffer.from(`From: ${sender}\r\n\r\n`), Infinity);
  const addresses = await addressesOf(dns, hostname);
  if (!message || addresses.length === 0) return `It cannot be checked until ${hostname} has an address.`;
  for (const ip of addresses) {
    const { verdict } = await authenticateSender(
      createVerifier({ dns, hostname }),
      { ip, helo: hostname, sender },
      message,
    );
    if (purpose === 'SPF' && verdict.spf !== 'pass')
      return `Mail from ${ip} gets spf=${verdict.spf}. A domain may have only one SPF record.`;
    if (purpose === 'DMARC' && verdict.policy === null) return 'There is no valid policy.';
  }
  return undefined;
}

async function judge(
  subject: string,
  level: Finding['level'],
  find: () => Promise<string | undefined>,
): Promise<Finding> {
  const advice = await find().catch(
    (error: unknown) => `${describeError(error)}. Check its name servers, and POSTERN_DNS_SERVERS.`,
  );
  return advice === undefined ? { subject, level: 'ok' } : { subject, level, advice };
}

function tagsOf(text: string): string[] {
  return text.replace(/\s/g, '').split(';').filter(Boolean);
}

function isSameName(found: string, ours: string): boolean {
  return found.toLowerCase().replace(/\.$/, '') === ours;
}
