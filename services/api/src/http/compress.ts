import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { addVary } from './cross-origin.ts';

/** Less arrives in one round trip anyway, even on a new connection (RFC 6928), and sooner than it is compressed. */
const MIN_CHARACTERS = 8192;
/** Below this, handing the work to another thread takes longer than doing it. */
const INLINE_CHARACTERS = 131_072;
const FASTEST = { level: 1 };

const gzipAside = promisify(gzip);

/** An `onSend` hook that compresses text. Streams and buffers pass as they are, so downloads keep their ranges. */
export async function compress(request: FastifyRequest, reply: FastifyReply, payload: unknown): Promise<unknown> {
  if (typeof payload !== 'string' || payload.length < MIN_CHARACTERS) return payload;
  void addVary(reply, 'accept-encoding');
  if (!acceptsEncoding(request, 'gzip')) return payload;
  void reply.header('content-encoding', 'gzip');
  return payload.length < INLINE_CHARACTERS ? gzipSync(payload, FASTEST) : gzipAside(payload, FASTEST);
}

/** RFC 9110 §12.5.3. */
export function acceptsEncoding({ headers }: FastifyRequest, encoding: 'br' | 'gzip'): boolean {
  const offers = String(headers['accept-encoding']).toLowerCase().replaceAll(' ', '').split(',');
  const weights = new Map(
    offers.map((offer) => offer.split(';q=')).map(([name, weight = 1]) => [name, Number(weight)]),
  );
  return (weights.get(encoding) ?? weights.get('*') ?? 0) > 0;
}
