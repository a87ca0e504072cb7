/**
 * The Date form of a raw header value (RFC 8621 section 4.1.2.6): RFC 3339 with the sender's offset, or null.
 * It reads RFC 5322 with its obsolete forms, and the ctime and ISO 8601 spellings that scripts send. No part of a
 * date is guessed, except that an unknown zone is UTC (RFC 5322 section 4.3).
 */
import { withoutComments } from './lexical.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

const ZONES = new Map(
  Object.entries({
    edt: '-04:00',
    est: '-05:00',
    cdt: '-05:00',
    cst: '-06:00',
    mdt: '-06:00',
    mst: '-07:00',
    pdt: '-07:00',
    pst: '-08:00',
    cet: '+01:00',
    cest: '+02:00',
    jst: '+09:00',
  }),
);

const WEEKDAY = String.raw`(?:\p{L}+\.? ?,? ?)?`;
const DAY = String.raw`(?<day>\d{1,2})`;
const MONTH = String.raw`(?<month>[a-z]{3})[a-z]*\.?`;
const YEAR = String.raw`(?<year>\d{2,4})`;
const TIME = String.raw`(?<hour>\d{1,2}) ?[:.] ?(?<minute>\d{1,2})(?: ?[:.] ?(?<second>\d{1,2})(?:\.\d+)?)?(?!\d)(?: ?(?<half>[ap])m\b)?`;

const SPELLINGS = [
  `^${WEEKDAY}${DAY}[ -]?${MONTH}[ -]?${YEAR},? ${TIME}(?<zone>.*)`,
  `^${WEEKDAY}\\b${MONTH} ${DAY},? ${YEAR},? ${TIME}(?<zone>.*)`,
  `^${WEEKDAY}\\b${MONTH} ${DAY} ${TIME}(?<zone>(?: \\S+)?) (?<year>\\d{4})(?<lateZone>.*)`,
  `^(?<year>\\d{4})[-/](?<month>\\d{1,2})[-/]${DAY}[t ]${WEEKDAY}${TIME}(?<zone>.*)`,
].map((source) => new RegExp(source, 'u'));

const MAX_LENGTH = 100;

export function asDate(value: string): string | null {
  const text = withoutComments(value).replace(/\s+/g, ' ').trim().slice(0, MAX_LENGTH).toLowerCase();
  for (const spelling of SPELLINGS) {
    const fields = spelling.exec(text)?.groups;
    if (fields) return format(fields);
  }
  return null;
}

/** The reverse, in UTC (RFC 5322 section 3.3). */
export function formatDate(time: number): string {
  return new Date(time).toUTCString().replace('GMT', '+0000');
}

function format(fields: Record<string, string | undefined>): string | null {
  const year = fullYear(fields.year ?? '');
  const month = Number(fields.month) || MONTHS.indexOf(fields.month ?? '') + 1;
  const day = Number(fields.day);
  const hour = fields.half ? hourOfDay(Number(fields.hour), fields.half) : Number(fields.hour);
  const minute = Number(fields.minute);
  const second = Number(fields.second ?? 0);

  const daysInMonth = new Date(Date.UTC(year, month, 0)).getUTCDate();
  if (year < 1900 || month < 1 || month > 12 || day < 1 || day > daysInMonth) return null;
  if (hour > 23 || minute > 59 || second > 60) return null;

  // JavaScript has no leap second, and callers give the result to `Date`.
  const time = `${pad(hour)}:${pad(minute)}:${pad(Math.min(second, 59))}`;
  return `${year}-${pad(month)}-${pad(day)}T${time}${offset(fields.zone || fields.lateZone || '')}`;
}

/** RFC 5322 section 4.3. */
function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length === 4) return year;
  return digits.length === 2 && year < 50 ? year + 2000 : year + 1900;
}

function hourOfDay(hour: number, half: string): number {
  return hour > 12 ? hour : (hour % 12) + (half === 'p' ? 12 : 0);
}

function offset(zone: string): string {
  const numeric = /^ ?(?:gmt|utc?)? ?([+-])(\d{1,2}?):?(\d{2})?(?![\d:])/.exec(zone);
  if (!numeric) return ZONES.get(/[a-z]+/.exec(zone)?.[0] ?? '') ?? 'Z';

  const hours = Number(numeric[2]);
  const minutes = Number(numeric[3] ?? 0);
  if (hours > 23 || minutes > 59 || hours + minutes === 0) return 'Z';
  return `${numeric[1]}${pad(hours)}:${pad(minutes)}`;
}

function pad(number: number): string {
  return String(number).padStart(2, '0');
}
