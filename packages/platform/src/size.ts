const UNITS = ['', 'k', 'm', 'g', 't'];

/** Reads "500", "20 MB", "1.5G" or "2GiB" as bytes. Units are powers of 1,024. */
export function parseSize(text: string): number | null {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$/.exec(text.trim().toLowerCase()) ?? [];
  const bytes = Math.round(Number(amount) * 1024 ** UNITS.indexOf(unit));
  return Number.isSafeInteger(bytes) ? bytes : null;
}

/** Null also for 0, by which other servers mean no limit, and for "20", which lacks its unit: both would stop all mail. */
export function parseQuota(text: string): number | null {
  return /^\s*\d{1,3}(\.\d+)?\s*$/.test(text) ? null : parseSize(text) || null;
}

export function formatSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]?.toUpperCase()}B`;
}
