/** When a stored message arrived. */
import { asDate, parseHeaders } from '@postern/mime';

// `From sender Tue Mar  5 09:00:00 2019`, with a zone before or after the year, or none.
const ASCTIME =
  /\b([A-Z][a-z]{2}) +(\d{1,2}) +(\d{1,2}:\d\d(?::\d\d)?) +(?:([+-]\d{4}|[A-Z]{2,5}) +)?(\d{4})(?: +([+-]\d{4}))?/;
const RFC_5322_DATE = /\b\d{1,2} [A-Z][a-z]{2} \d{4} \d\d:\d\d.*/;
/** What `git format-patch` writes on every From line. */
const GIT_DATE = 'Mon Sep 17 00:00:00 2001';

/** The date in an mbox's From line. Without a zone it is UTC (RFC 4155 §2). */
export function dateOfFromLine(line: string): number | null {
  if (line.includes(GIT_DATE)) return null;
  const [, month, day, time, zone, year, lateZone] = ASCTIME.exec(line) ?? [];
  if (month === undefined) return timeOf(RFC_5322_DATE.exec(line)?.[0]);
  return timeOf(`${day} ${month} ${year} ${time} ${lateZone ?? zone ?? '+0000'}`);
}

/** The newest Received field's date, or else the sender's. */
export function dateOfHeaders(head: Buffer): number | null {
  const headers = parseHeaders(head);
  const valueOf = (wanted: string) => headers.find(({ key }) => key === wanted)?.value;
  return timeOf(valueOf('received')?.split(';').at(-1)) ?? timeOf(valueOf('date'));
}

function timeOf(text: string | undefined): number | null {
  const time = Date.parse(asDate(text ?? '') ?? '');
  // Programs that know no date write the first second of 1970.
  return time > 1000 ? time : null;
}
