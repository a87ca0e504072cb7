import { hash } from 'node:crypto';

/** 52 bits of SHA-256: a key for text of any length that is both a PostgreSQL bigint and a JavaScript number. */
export function shortHash(text: string): number {
  return Number.parseInt(hash('sha256', text).slice(0, 13), 16);
}
