/** Range requests (RFC 9110 §14). A request for several ranges gets the whole, which the RFC allows. */
import type { FastifyRequest } from 'fastify';
import { Problem } from './problem.ts';

interface ByteRange {
  start: number;
  /** Exclusive. */
  end: number;
}

/** Null for the whole. */
export function requestedRange({ method, headers }: FastifyRequest, size: number, etag: string): ByteRange | null {
  const [, first = '', last = ''] = /^bytes=(\d*)-(\d*)$/i.exec(headers.range ?? '') ?? [];
  const isBackwards = first !== '' && last !== '' && Number(last) < Number(first);
  const isCurrent = (headers['if-range'] ?? etag) === etag;
  if (method !== 'GET' || first + last === '' || isBackwards || !isCurrent || size === 0) return null;

  const start = first === '' ? Math.max(0, size - Number(last)) : Number(first);
  const end = first === '' || last === '' ? size : Math.min(size, Number(last) + 1);
  if (start < end) return { start, end };
  throw new Problem(416, `There are only ${size} bytes.`, { headers: { 'content-range': `bytes */${size}` } });
}
