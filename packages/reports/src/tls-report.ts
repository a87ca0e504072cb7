/** A TLS report (RFC 8460 §4). */
import type { Resolver } from '@postern/dns';
import type { TlsOutcome } from '@postern/outbox';
import { destinationsOf, type Period, type Report } from './report.ts';

export async function tlsReport(dns: Resolver, period: Period<TlsOutcome>): Promise<Report> {
  const { id, submitter, contact, domain, begin, end, rows } = period;
  const { records } = await dns.lookup(`_smtp._tls.${domain}`, 'TXT');
  const [record = '', ...others] = records
    .map((pieces) => pieces.join(''))
    .filter((text) => text.startsWith('v=TLSRPTv1'));
  const byPolicy = Map.groupBy(rows, ({ facts }) => JSON.stringify([facts.policyType, facts.policyStrings]));
  const report = {
    'organization-name': submitter,
    'date-range': { 'start-datetime': dateTime(begin), 'end-datetime': dateTime(end) },
    'contact-info': contact,
    'report-id': id,
    policies: [...byPolicy.values()].map((same) => policyOf(domain, same)),
  };
  // §3: a domain with several records has none.
  return {
    destinations: others.length > 0 ? [] : destinationsOf(record),
    extension: 'json',
    text: JSON.stringify(report),
  };
}

function policyOf(domain: string, rows: Period<TlsOutcome>['rows']): object {
  const { successes = [], failures = [] } = Object.groupBy(rows, ({ facts }) =>
    facts.result === 'success' ? 'successes' : 'failures',
  );
  const total = (some: typeof rows) => some.reduce((sum, { count }) => sum + count, 0);
  return {
    policy: {
      'policy-type': rows[0]?.facts.policyType,
      'policy-string': rows[0]?.facts.policyStrings,
      'policy-domain': domain,
    },
    summary: { 'total-successful-session-count': total(successes), 'total-failure-session-count': total(failures) },
    'failure-details': failures.map(({ facts, count }) => ({
      'result-type': facts.result,
      'sending-mta-ip': facts.sendingIp,
      'receiving-mx-hostname': facts.mxHost,
      'receiving-ip': facts.receivingIp,
      'failed-session-count': count,
    })),
  };
}

function dateTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString().replace('.000', '');
}
