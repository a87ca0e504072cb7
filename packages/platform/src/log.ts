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
  // A log on a full disk must not stop the server. A megabyte of lines waits for room, and the rest is dropped.
  const stream = destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => {});
  return pino(options, stream);
}
