export { ActiveFilters, type Filters } from './active-filters.ts';
export { VACATION_DAYS } from './commands.ts';
export { compileScript, KEEP, type Outcome, type Script, SIEVE_EXTENSIONS } from './compile-script.ts';
export { SIEVE_LIMITS, SieveError } from './limits.ts';
export { createPath, mailboxFinder } from './mailbox-paths.ts';
export type { Action, SieveInput, Vacation } from './run.ts';
export { sieveSchema } from './schema.ts';
export * from './scripts.ts';
export * from './vacation-response.ts';
