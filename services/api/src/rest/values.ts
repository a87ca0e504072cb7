/** Schemas that several routes share. */
import { type AccountState, formatState } from '@postern/mailstore';
import { z } from 'zod';

export const address = z.object({ name: z.string().nullable(), email: z.string() });
export const instant = z.iso.datetime();
export const historyId = z.string().describe('An opaque cursor, for `since` in GET /v1/history');

export function historyIdOf(state: AccountState): string {
  return formatState(state.epoch, state.historyId);
}

/** The `limit` of a listing. A greater one than `most` is read as `most`. */
export function pageSize(fallback: number, most: number) {
  return z.coerce
    .number()
    .int()
    .min(1)
    .describe(`By default ${fallback}; at most ${most} are given`)
    .optional()
    .transform((limit) => Math.min(limit ?? fallback, most));
}
