/** Dates, sizes and names as people read them, in the browser's locale and time zone. */
import type { Address } from '../server/types.ts';

type Moment = string | number | Date;

const formatter = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(undefined, options);
const TIME = formatter({ hour: 'numeric', minute: '2-digit' });
const DAY = formatter({ month: 'short', day: 'numeric' });
const DATE = formatter({ year: 'numeric', month: 'short', day: 'numeric' });
const FULL = formatter({ dateStyle: 'medium', timeStyle: 'short' });
const EXACT = formatter({ dateStyle: 'medium', timeStyle: 'medium' });

/** The time for today, the day for this year, and otherwise the whole date. */
export function shortDate(moment: Moment): string {
  const [date, now] = [new Date(moment), new Date()];
  if (date.toDateString() === now.toDateString()) return TIME.format(date);
  return (date.getFullYear() === now.getFullYear() ? DAY : DATE).format(date);
}

export const timeOfDay = (moment: Moment) => TIME.format(new Date(moment));
export const fullDate = (moment: Moment) => FULL.format(new Date(moment));
export const exactDate = (moment: Moment) => EXACT.format(new Date(moment));

/** As the value of a `datetime-local` input. */
export function localInputValue(moment: Moment): string {
  const date = new Date(moment);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** JMAP's UTCDate (RFC 8620 §1.4). */
export function utcDate(moment: Moment): string {
  return new Date(moment).toISOString().replace(/\.\d+/, '');
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 90_000) return `${Number((ms / 1000).toPrecision(2))} s`;
  if (ms < 90 * 60_000) return `${Math.round(ms / 60_000)} min`;
  return ms < 48 * 3_600_000 ? `${Math.round(ms / 3_600_000)} h` : `${Math.round(ms / 86_400_000)} days`;
}

export function fileSize(bytes: number): string {
  const units = ['B', 'KB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const amount = bytes / 1024 ** power;
  return `${amount.toLocaleString(undefined, { maximumFractionDigits: amount < 10 ? 1 : 0 })} ${units[power]}`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString()} ${noun}${count === 1 ? '' : 's'}`;
}

export function nameOf({ name, email }: Address): string {
  return withoutOverrides(name?.trim().replace(/^'(.*)'$/, '$1') || email);
}

export function nameAndAddress(address: Address): string {
  return withoutOverrides(address.name ? `${address.name} <${address.email}>` : address.email);
}

/** Without ruled lines, and without the words that introduce a quotation. */
export function tidyPreview(preview: string): string {
  return preview
    .replace(/[-=_*~#+]{4,}/g, ' ')
    .replace(/(?<=\S) On (Mon|Tue|Wed|Thu|Fri|Sat|Sun|\w{0,9} ?\d).{0,120} wrote:$/, '');
}

/** Without the marks that reverse text, by which "fdp.exe" passes for "exe.pdf". */
export function withoutOverrides(text: string): string {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, '');
}
