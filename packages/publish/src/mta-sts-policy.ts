import type { Settings } from '@postern/platform';

const WEEK_SECONDS = 604_800;

/** RFC 8461 §3.2. The same for every domain. */
export function mtaStsPolicy({ hostname, mtaStsMode }: Pick<Settings, 'hostname' | 'mtaStsMode'>): string {
  return `version: STSv1\r\nmode: ${mtaStsMode}\r\nmx: ${hostname}\r\nmax_age: ${WEEK_SECONDS}\r\n`;
}
