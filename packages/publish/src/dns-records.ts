import type { Outbox } from '@postern/outbox';
import { canonicalDomain, type Settings, shortHash } from '@postern/platform';
import { mtaStsPolicy } from './mta-sts-policy.ts';

export interface DnsRecord {
  purpose: 'MX' | 'SPF' | 'DKIM' | 'DMARC' | 'MTA-STS' | 'TLS-RPT' | 'SRV' | 'Autoconfig';
  /** Without the final dot. */
  name: string;
  type: 'MX' | 'TXT' | 'CNAME' | 'SRV';
  /** As a DNS provider's form takes it: TXT unquoted and in one piece, names with their final dot. */
  value: string;
}

/** All that one of our domains should publish. */
export async function dnsRecords(
  { settings, outbox }: { settings: Settings; outbox: Outbox },
  name: string,
): Promise<DnsRecord[]> {
  const keys = await outbox.dkim.records(name);
  const domain = canonicalDomain(name.trim()) ?? name;
  const host = `${settings.hostname}.`;
  const web = new URL(settings.publicUrl);
  const reports = `rua=mailto:postmaster@${domain}`;
  const text = (purpose: DnsRecord['purpose'], owner: string, value: string): DnsRecord => ({
    purpose,
    name: owner,
    type: 'TXT',
    value,
  });
  const alias = (purpose: DnsRecord['purpose'], label: string): DnsRecord => ({
    purpose,
    name: `${label}.${domain}`,
    type: 'CNAME',
    value: `${web.hostname}.`,
  });
  const service = (label: string, port: number, target = host): DnsRecord => ({
    purpose: 'SRV',
    name: `_${label}._tcp.${domain}`,
    type: 'SRV',
    value: `0 1 ${port} ${target}`,
  });

  return [
    { purpose: 'MX', name: domain, type: 'MX', value: `10 ${host}` },
    text('SPF', domain, `v=spf1 a:${settings.hostname} ~all`),
    ...keys.map((key) => text('DKIM', key.name, key.value)),
    text('DMARC', `_dmarc.${domain}`, `v=DMARC1; p=quarantine; ${reports}`),
    // Senders fetch the policy again when its id changes.
    text('MTA-STS', `_mta-sts.${domain}`, `v=STSv1; id=${shortHash(mtaStsPolicy(settings)).toString(36)}`),
    alias('MTA-STS', 'mta-sts'),
    text('TLS-RPT', `_smtp._tls.${domain}`, `v=TLSRPTv1; ${reports}`),
    service('jmap', Number(web.port || 443), `${web.hostname}.`), // RFC 8620 §2.2
    service('imaps', settings.imapsPort), // RFC 6186
    service('submissions', settings.submissionsPort), // RFC 8314 §5.1
    service('submission', settings.submissionPort),
    alias('Autoconfig', 'autoconfig'),
    alias('Autoconfig', 'autodiscover'),
  ];
}

/** The record as a line of a zone file, in which one string holds at most 255 bytes. */
export function zoneLine({ name, type, value }: DnsRecord): string {
  const data =
    type === 'TXT'
      ? value
          .match(/.{1,255}/g)
          ?.map((piece) => `"${piece}"`)
          .join(' ')
      : value;
  return `${name}. IN ${type} ${data}`;
}
