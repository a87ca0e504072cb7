import { command } from '../command.ts';

/** RFC 9051 §6.1.2. The news goes with every command, but here a failure to read it is an error. */
export const noop = command({ state: 'any', run: (session) => session.selection?.refresh() });

/** RFC 3501 §6.4.1. Every change is on disk before its OK, so there is nothing more to do. */
export const check = { ...noop, state: 'selected' as const };
