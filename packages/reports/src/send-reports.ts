import { gzipSync } from 'node:zlib';
import { addressField, buildMessage, textField } from '@postern/compose';
import type { Directory } from '@postern/directory';
import type { Resolver } from '@postern/dns';
import type { Outbox, TlsOutcome } from '@postern/outbox';
import { type Database, DAY_MS, type Log, parseAddress, type Settings, shortHash } from '@postern/platform';
import { Targets } from '@postern/targets';
import { dmarcReport } from './dmarc-report.ts';
import { mailboxOf, type Period, type Report } from './report.ts';
import type { DmarcFacts } from './tally.ts';
import { tlsReport } from './tls-report.ts';

/** Every node has saved its counts for a day by then. */
const SETTLE_MS = 300_000;
const GIVE_UP_DAYS = 3;
const MAX_RECORDS = 20_000;
const TLS_REPORT_TYPE = 'application/tlsrpt+gzip';

interface Parts {
  settings: Settings;
  log: Log;
  database: Database;
  directory: Directory;
  outbox: Outbox;
  dns: Resolver;
}

interface Due {
  day: number;
  kind: string;
  domain: string;
}

/** Sends a report for each day that is over. One that fails is tried again on later runs, for three days. */
export async function sendDueReports(parts: Parts, signal: AbortSignal): Promise<void> {
  const { database, log } = parts;
  const today = Math.floor((Date.now() - SETTLE_MS) / DAY_MS);
  await database`delete from report_tallies where day < ${today - GIVE_UP_DAYS}`;
  for (const due of await database<Due[]>`select distinct day, kind, domain from report_tallies where day < ${today}`) {
    if (signal.aborted) return;
    try {
      await sendReport(parts, due);
      await database`delete from report_tallies where (day, kind, domain) = (${due.day}, ${due.kind}, ${due.domain})`;
    } catch (err) {
      log.warn({ err, ...due }, 'report not sent');
    }
  }
}

async function sendReport(parts: Parts, due: Due): Promise<void> {
  const { dns, settings, database } = parts;
  const { day, kind, domain } = due;
  const ourDomain = await reportingDomain(parts);
  const begin = (day * DAY_MS) / 1000;
  const heading = {
    id: `${shortHash(JSON.stringify(due)).toString(36)}@${settings.hostname}`,
    submitter: ourDomain,
    contact: `postmaster@${ourDomain}`,
    domain,
    begin,
    end: begin + DAY_MS / 1000 - 1,
  };
  const periodOf = async <Facts>(): Promise<Period<Facts>> => ({
    ...heading,
    rows: await database<Period<Facts>['rows']>`
      select facts, count from report_tallies where (day, kind, domain) = (${day}, ${kind}, ${domain})
      order by count desc limit ${MAX_RECORDS}`,
  });
  const report = await (kind === 'dmarc'
    ? dmarcReport(dns, await periodOf<DmarcFacts>())
    : tlsReport(dns, await periodOf<TlsOutcome>()));

  const content = gzipSync(report.text);
  await mailReport(parts, heading, report, content);
  for (const url of report.destinations.filter(({ protocol }) => protocol === 'https:')) {
    const { status } = await new Targets(parts).request(url, {
      method: 'POST',
      headers: { 'content-type': TLS_REPORT_TYPE },
      body: content,
      maxBytes: 0,
    });
    if (status >= 500) throw new Error(`${url.host} answered ${status}`);
  }
}

async function mailReport(
  { outbox }: Parts,
  heading: Omit<Period<never>, 'rows'>,
  report: Report,
  content: Buffer,
): Promise<void> {
  const { id, submitter, contact, domain, begin, end } = heading;
  const addresses = report.destinations
    .filter(({ protocol }) => protocol === 'mailto:')
    .map(mailboxOf)
    .filter(parseAddress);
  if (addresses.length === 0) return;

  const isTls = report.extension === 'json';
  const fields = [
    addressField('From', [{ name: null, email: contact }]),
    addressField(
      'To',
      addresses.map((email) => ({ name: null, email })),
    ),
    textField('Subject', `Report Domain: ${domain} Submitter: ${submitter} Report-ID: <${id}>`),
    textField('Auto-Submitted', 'auto-generated'),
    ...(isTls ? [textField('TLS-Report-Domain', domain), textField('TLS-Report-Submitter', submitter)] : []),
  ];
  const name = `${submitter}!${domain}!${begin}!${end}.${report.extension}.gz`;
  const subParts = [
    {
      type: 'text/plain',
      content: `This is a daily ${isTls ? 'TLS' : 'DMARC'} report for ${domain} from ${submitter}.\n`,
    },
    { type: isTls ? TLS_REPORT_TYPE : 'application/gzip', disposition: 'attachment', name, content },
  ];
  const body = isTls
    ? { type: 'multipart/report', params: { 'report-type': 'tlsrpt' }, subParts }
    : { type: 'multipart/mixed', subParts };

  // The queue id follows from the report's, so a run that is repeated after a crash sends nothing twice.
  const queueId = `R${shortHash(id).toString(36).toUpperCase().padStart(17, '0')}`;
  const recipients = addresses.map((address) => ({ address }));
  await outbox.sendAsServer(
    {
      kind: 'automatic',
      sender: '',
      recipients,
      domain: submitter,
      content: await buildMessage(fields, body, submitter),
    },
    queueId,
  );
}

/** The domain that our host name is in, if we take its mail, or else the one with the most users. */
async function reportingDomain({ directory, settings }: Parts): Promise<string> {
  const domains = (await directory.domains.list()).toSorted((a, b) => b.users - a.users);
  const own = domains.find(({ name }) => `.${settings.hostname}`.endsWith(`.${name}`));
  return (own ?? domains[0])?.name ?? settings.hostname;
}
