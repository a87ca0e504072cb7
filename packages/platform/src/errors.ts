/** A failure that a person can act on. `code` is stable; the message says what happened and what to do. */
export class PosternError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'PosternError';
    this.code = code;
  }
}

/** A store failed or did not answer. The work itself is sound, and may be tried again unchanged. */
export class StoreUnavailable extends PosternError {
  constructor(store: string, cause: unknown) {
    super('storeUnavailable', `The ${store} is unavailable: ${describeError(cause)}`, { cause });
  }
}

// SQLSTATE classes for connections, rollbacks, resources, shutdown and I/O; a standby; a stalled transaction; the driver's and the kernel's own.
const OUTAGE_CODES =
  /^(08...|40...|5[378]...|25006|25P0[34]|CONNECT(ION)?_\w+|\w+_TIMEOUT|E(CONN\w+|PIPE|TIMEDOUT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN))$/;

/** Tells a failed dependency, which waiting cures, from a fault in the work, which it does not. */
export function isOutage(error: unknown): boolean {
  if (error instanceof StoreUnavailable) return true;
  const isConnecting = error instanceof Error && 'syscall' in error && error.syscall === 'connect';
  return isConnecting || OUTAGE_CODES.test(errorCode(error) ?? '');
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** One line for a log, a trace or a database row. */
export function describeError(error: unknown): string {
  const text = error instanceof Error ? error.message || (errorCode(error) ?? error.name) : String(error);
  return storableText(text).slice(0, 500);
}

/** PostgreSQL refuses NUL and lone surrogates in text and JSON. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll('\0', '');
}
