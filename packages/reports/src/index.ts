/** Most servers only count, or not even that, so the writers and readers of reports load on first use. */
import type * as sending from './send-reports.ts';
import type * as reading from './summarize-received.ts';

export { reportsSchema, Tally } from './tally.ts';

export const sendDueReports: typeof sending.sendDueReports = async (...args) =>
  (await import('./send-reports.ts')).sendDueReports(...args);

export const summarizeReceived: typeof reading.summarizeReceived = async (...args) =>
  (await import('./summarize-received.ts')).summarizeReceived(...args);
