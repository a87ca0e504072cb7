/** JMAP's three levels of error (RFC 8620 §3.6). Each is thrown, and caught at its own level. */
import type { z } from 'zod';
import { Problem } from '../http/problem.ts';
import { CORE_LIMITS } from '../limits.ts';

export function requestError(type: 'notJSON' | 'notRequest' | 'unknownCapability', detail: string): Problem {
  return new Problem(400, detail, { members: { type: `urn:ietf:params:jmap:error:${type}` } });
}

export function limitError(limit: keyof typeof CORE_LIMITS, status = 400): Problem {
  const members = { type: 'urn:ietf:params:jmap:error:limit', limit };
  return new Problem(status, `The request is over the limit ${limit}, which is ${CORE_LIMITS[limit]}.`, { members });
}

abstract class TypedError extends Error {
  readonly #members: object;

  constructor(type: string, description: string, members: object = {}) {
    super(description);
    this.#members = { type, description, ...members };
  }

  toJSON(): object {
    return this.#members;
  }
}

/** Fails one method call. */
export class MethodError extends TypedError {}

/** Fails one record of a /set, /copy or /import. */
export class SetError extends TypedError {}

export function invalidProperties(properties: string[], description: string): SetError {
  return new SetError('invalidProperties', description, { properties });
}

/** The first few faults, each with its place. */
export function describeIssues({ issues }: z.ZodError): string {
  const faults = issues.slice(0, 3).map(({ path, message }) => [path.join('/'), message].filter(Boolean).join(': '));
  return faults.join('; ').slice(0, 500);
}
