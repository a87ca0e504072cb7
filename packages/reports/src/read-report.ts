/** Reads another server's report from an attachment. Anyone can mail one, so sizes are bounded and nothing is trusted. */
import { gunzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';

const MAX_BYTES = 20 << 20;

export interface ReportLine {
  kind: 'dmarc' | 'tls';
  domain: string;
  /** For DMARC the address that sent the mail; for TLS the server that reported. */
  source: string;
  passed: number;
  failed: number;
  /** What failed, or what was done about it. */
  notes: string[];
}

export interface ReceivedReport {
  /** The same for two copies of one report. */
  key: string;
  lines: ReportLine[];
}

const count = z.number().int().min(0);
const tlsSchema = z.object({
  'organization-name': z.string(),
  'report-id': z.string(),
  policies: z.array(
    z.object({
      policy: z.object({ 'policy-domain': z.string() }),
      summary: z.object({ 'total-successful-session-count': count, 'total-failure-session-count': count }),
      'failure-details': z.array(z.object({ 'result-type': z.string() })).nullish(),
    }),
  ),
});

/** Throws if the bytes are no report. */
export function readReport(attachment: Buffer): ReceivedReport {
  const text = new TextDecoder().decode(unpack(attachment)).trim();
  return text.startsWith('{') ? readTls(text) : readDmarc(text);
}

/** By content, since reporters label their attachments in many ways. */
function unpack(bytes: Buffer): Uint8Array {
  const magic = bytes.toString('latin1', 0, 2);
  if (magic === '\x1f\x8b') return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  if (magic !== 'PK') return bytes;
  let taken = 0;
  const files = unzipSync(bytes, {
    filter: ({ originalSize }) => originalSize > 0 && originalSize <= MAX_BYTES && taken++ === 0,
  });
  return Object.values(files)[0] ?? new Uint8Array();
}

function readTls(text: string): ReceivedReport {
  const report = tlsSchema.parse(JSON.parse(text));
  const source = report['organization-name'];
  const lines = report.policies.map(({ policy, summary, 'failure-details': failures }): ReportLine => ({
    kind: 'tls',
    domain: policy['policy-domain'].toLowerCase(),
    source,
    passed: summary['total-successful-session-count'],
    failed: summary['total-failure-session-count'],
    notes: failures?.map((failure) => failure['result-type']) ?? [],
  }));
  return { key: `tls ${source} ${report['report-id']}`, lines };
}

function readDmarc(text: string): ReceivedReport {
  const document = parseDocument(text, { xmlMode: true });
  type Scope = typeof document.children;
  const textIn = (scope: Scope, name: string) =>
    DomUtils.textContent(DomUtils.getElementsByTagName(name, scope, true, 1)).trim();
  const domain = textIn(DomUtils.getElementsByTagName('policy_published', document), 'domain').toLowerCase();
  if (domain === '') throw new Error('not a DMARC report');

  const lines = DomUtils.getElementsByTagName('row', document).map(({ children: row }): ReportLine => {
    const messages = count.parse(Number(textIn(row, 'count')));
    const hasPassed = ['dkim', 'spf'].some((check) => textIn(row, check).toLowerCase() === 'pass');
    const outcome = hasPassed
      ? { passed: messages, failed: 0, notes: [] }
      : { passed: 0, failed: messages, notes: [`policy ${textIn(row, 'disposition')}`] };
    return { kind: 'dmarc', domain, source: textIn(row, 'source_ip'), ...outcome };
  });
  return {
    key: `dmarc ${domain} ${textIn(document.children, 'org_name')} ${textIn(document.children, 'report_id')}`,
    lines,
  };
}
