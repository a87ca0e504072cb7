/** Dates (RFC 9051 §9) as milliseconds since 1970. */
import { Bad } from '../errors.ts';
import type { Arguments } from './arguments.ts';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DATE = /^ ?(\d{1,2})-([a-z]{3})-(\d{4})$/i;
const DATE_TIME = /^(.+) (\d\d:\d\d:\d\d) ([+-]\d\d)(\d\d)$/;

/** The start of the day in UTC. */
export function parseDate(args: Arguments): number {
  return timeOf(args.astring().toString('latin1'), '00:00:00Z');
}

export function parseDateTime(args: Arguments): number {
  const [, date = '', time, hours, minutes] = DATE_TIME.exec(args.string().toString('latin1')) ?? [];
  return timeOf(date, `${time?.replace(/60$/, '59')}${hours}:${minutes}`);
}

export function formatDateTime(time: number): string {
  const [, day, month, year, clock] = new Date(time).toUTCString().split(' ');
  return `"${day}-${month}-${year} ${clock} +0000"`;
}

function timeOf(date: string, clock: string): number {
  const [, day = '', month = '', year] = DATE.exec(date) ?? [];
  const twoDigits = (value: string | number) => String(value).padStart(2, '0');
  const iso = `${year}-${twoDigits(MONTHS.indexOf(month.toLowerCase()) + 1)}-${twoDigits(day)}`;
  const time = Date.parse(`${iso}T${clock}`);
  if (Number.isNaN(time) || new Date(iso).getUTCDate() !== Number(day)) throw new Bad('The date is not valid.');
  return time;
}
