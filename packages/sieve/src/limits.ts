import { PosternError } from '@postern/platform';

/** docs/filters.md lists these. */
export const SIEVE_LIMITS = {
  scripts: 100,
  nameBytes: 512,
  scriptBytes: 512 * 1024,
  nesting: 100,
  /** For one message. */
  redirects: 10,
  actions: 100,
  variableLength: 16_384,
  /** Characters that one run may compare or copy. */
  work: 100_000_000,
  /** Of each part that the `body` test reads. */
  bodyBytes: 1024 * 1024,
};

/** A fault in a script, found when it is compiled or while it runs. */
export class SieveError extends PosternError {
  constructor(message: string, line?: number) {
    super('invalidSieve', line === undefined ? message : `Line ${line}: ${message}`);
  }
}
