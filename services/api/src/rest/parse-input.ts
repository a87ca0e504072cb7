import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { Problem } from '../http/problem.ts';
import { describeIssues } from '../jmap/errors.ts';
import { isObject } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';

/** A `preValidation` hook. What it lets through can be walked by recursion, and has only strings that PostgreSQL takes. */
export async function screenInput({ params: path, query, body }: FastifyRequest): Promise<void> {
  for (const [place, given] of Object.entries({ path, query, body })) {
    const fault = faultIn(given, LIMITS.jsonDepth);
    if (fault) throw new Problem(400, `The ${place} ${fault}.`);
  }
}

/** One part of a request, checked by its schema. */
export function parseInput<Schema extends z.ZodType>(
  place: 'path' | 'query' | 'body',
  schema: Schema,
  given: unknown,
): z.output<Schema> {
  const { data, error } = schema.safeParse(place === 'query' ? withoutEmpty(given) : given);
  if (error) throw new Problem(400, `The ${place} is not valid. ${describeIssues(error)}`);
  return data;
}

function faultIn(value: unknown, depth: number): string | undefined {
  if (typeof value === 'string') {
    return value.isWellFormed() && !value.includes('\0') ? undefined : 'has a NUL or half of a surrogate pair';
  }
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth === 0) return `is nested more than ${LIMITS.jsonDepth} deep`;
  for (const [key, child] of Object.entries(value)) {
    const fault = faultIn(key, depth) ?? faultIn(child, depth - 1);
    if (fault) return fault;
  }
  return undefined;
}

function withoutEmpty(query: unknown): object {
  return Object.fromEntries(Object.entries(isObject(query) ? query : {}).filter(([, value]) => value !== ''));
}
