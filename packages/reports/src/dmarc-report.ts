/** A DMARC aggregate report (RFC 7489 §7.2 and appendix C). */
import type { Resolver } from '@postern/dns';
import { parseAddress } from '@postern/platform';
import { destinationsOf, mailboxOf, parseTags, type Period, type Report } from './report.ts';
import type { DmarcFacts } from './tally.ts';

export async function dmarcReport(dns: Resolver, period: Period<DmarcFacts>): Promise<Report> {
  const { id, submitter, contact, domain, begin, end, rows } = period;
  const record = rows.at(-1)?.facts.published?.record ?? '';
  const tags = parseTags(record.toLowerCase());
  const p = tags.get('p') ?? 'none';
  const feedback = element('feedback', [
    element('report_metadata', [
      ...texts({ org_name: submitter, email: contact, report_id: id }),
      element('date_range', texts({ begin, end })),
    ]),
    element(
      'policy_published',
      texts({
        domain,
        adkim: tags.get('adkim') ?? 'r',
        aspf: tags.get('aspf') ?? 'r',
        p,
        sp: tags.get('sp') ?? p,
        pct: tags.get('pct') ?? 100,
      }),
    ),
    ...rows.map(({ facts, count }) => recordOf(facts, count)),
  ]);

  const destinations: URL[] = [];
  for (const url of destinationsOf(record)) if (await wantsReports(dns, domain, url)) destinations.push(url);
  return { destinations, extension: 'xml', text: `<?xml version="1.0" encoding="UTF-8"?>\n${feedback}\n` };
}

function recordOf(facts: DmarcFacts, count: number): string {
  const { ip, published, fromDomain, senderDomain, spf, spfDomain, dkimDomains } = facts;
  const disposition = facts.disposition === 'accept' ? 'none' : facts.disposition;
  const evaluated = {
    disposition,
    dkim: published?.isDkimAligned ? 'pass' : 'fail',
    spf: published?.isSpfAligned ? 'pass' : 'fail',
  };
  return element('record', [
    element('row', [...texts({ source_ip: ip, count }), element('policy_evaluated', texts(evaluated))]),
    element('identifiers', texts({ envelope_from: senderDomain, header_from: fromDomain ?? '' })),
    element('auth_results', [
      ...dkimDomains.map((domain) => element('dkim', texts({ domain, result: 'pass' }))),
      element('spf', texts({ domain: spfDomain ?? senderDomain, result: spf })),
    ]),
  ]);
}

/** §7.1: an address in another domain must say that it wants them, or anyone could aim our reports at a stranger. */
async function wantsReports(dns: Resolver, domain: string, url: URL): Promise<boolean> {
  const host = url.protocol === 'mailto:' ? parseAddress(mailboxOf(url))?.domain : undefined;
  if (host === undefined) return false;
  if (`.${host}`.endsWith(`.${domain}`)) return true;
  const { records } = await dns.lookup(`${domain}._report._dmarc.${host}`, 'TXT');
  return records.some((pieces) => parseTags(pieces.join('')).get('v') === 'DMARC1');
}

function element(name: string, children: string[]): string {
  return `<${name}>\n${children.join('\n')}\n</${name}>`;
}

function texts(values: Record<string, string | number>): string[] {
  const escape = (text: string) => text.replace(/\p{Cc}/gu, '').replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return Object.entries(values).map(([name, value]) => `<${name}>${escape(String(value))}</${name}>`);
}
