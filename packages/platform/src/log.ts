import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import { describeError, errorCode } from './errors.ts';
import type { Settings } from './settings.ts';

export type Log = Logger;

/** JSON lines on standard error. Of an error only its words and stack are kept: drivers attach queries and their values. */
export function createLog({ logLevel }: Pick<Settings, 'logLevel'>): Log {
  const err = (error: unknown) => ({
    message: describeError(error),
    code: errorCode(error),
    stack: error instanceof Error ? error.stack : undefined,
  });
  const formatters = { level: (level: string) => ({ level }) };
  const options = {
    level: logLevel,
    base: null,
    timestamp: stdTimeFunctions.isoTime,
    serializers: { err },
    formatters,
  };
  return pino(options, destination({ dest: 2, sync: true }));
}
