import { keepCertificate } from '@postern/certificates';
import type { Resolver } from '@postern/dns';
import { exclusively, repeat, type Running, together } from '@postern/platform';
import { sendDueReports } from '@postern/reports';
import type { Stores } from '@postern/stores';

const REPORTS_MS = 3_600_000;

/** What a public server owes the outside world from time to time: a valid certificate, and daily reports. */
export function startPublishing(parts: Stores & { dns: Resolver }): Running {
  const { settings, log, database } = parts;
  const sendReports = async (signal: AbortSignal) => {
    await exclusively(database, 'reports', () => sendDueReports(parts, signal));
  };
  const jobs = [
    keepCertificate(parts),
    ...(settings.sendReports ? [repeat(log, 'reporting', REPORTS_MS, sendReports)] : []),
  ];
  return together(jobs);
}
