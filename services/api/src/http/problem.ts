/** Every HTTP error is a problem details object (RFC 9457). A route throws a `Problem`; the rest is mapped here. */
import { STATUS_CODES } from 'node:http';
import { describeError, errorCode, isOutage, type Log } from '@postern/platform';
import type { FastifyReply } from 'fastify';

interface Particulars {
  /** Members of the body, such as `type`. */
  members?: Record<string, unknown>;
  headers?: Record<string, string>;
}

export class Problem extends Error {
  readonly status: number;
  readonly particulars: Particulars;

  constructor(status: number, detail: string, particulars: Particulars = {}) {
    super(detail);
    this.status = status;
    this.particulars = particulars;
  }

  toJSON(): object {
    const { status, message: detail } = this;
    return { type: 'about:blank', title: STATUS_CODES[status], status, detail, ...this.particulars.members };
  }
}

export function sendProblem(reply: FastifyReply, problem: Problem): FastifyReply {
  // Fastify hangs up on a body that is too large, and a client that is still sending would never read why.
  void reply.removeHeader('connection');
  return reply
    .status(problem.status)
    .headers({ ...problem.particulars.headers, 'cache-control': 'no-store' })
    .type('application/problem+json')
    .send(JSON.stringify(problem));
}

export function problemOf(err: unknown, log: Log): Problem {
  if (err instanceof Problem) return err;
  // Fastify's own refusals carry a status.
  const status = err instanceof Error && 'statusCode' in err ? Number(err.statusCode) : 500;
  if (status >= 400 && status < 500) return new Problem(status, describeError(err));
  if (errorCode(err) === 'noSuchAccount') return new Problem(404, 'There is no such account.');
  if (errorCode(err) === 'searchUnavailable')
    return new Problem(503, describeError(err), { headers: { 'retry-after': '5' } });
  if (isOutage(err)) {
    log.warn({ err }, 'a request met a store that is unavailable');
    return new Problem(503, 'A store is unavailable. Try again shortly.', { headers: { 'retry-after': '5' } });
  }
  log.error({ err }, 'a request failed');
  return new Problem(500, "The request failed. The cause is in the server's log.");
}
