const KB = 1024;
const MB = 1024 * KB;

/** docs/imap.md lists these. */
export const LIMITS = {
  /** A command with its literals. */
  commandBytesBeforeLogin: 64 * KB,
  commandBytes: 256 * KB,
  /** Above the largest message that SMTP takes, with its trace headers. */
  messageBytes: 64 * MB,
  appendBytes: 128 * MB,
  appendMessages: 1000,
  fetchItems: 100,
  headerFields: 1000,
  listPatterns: 100,
  patternLength: 1000,
  searchDepth: 500,
  searchKeys: 2000,
  sortKeys: 16,
  connections: 50_000,
  /** From one address. */
  connectionsBeforeLogin: 256,
  loginMs: 3 * 60_000,
  /** RFC 9051 §5.4 asks for at least 30 minutes. */
  silenceMs: 35 * 60_000,
  /** How long commands may go on once the server is stopping. */
  drainMs: 10_000,
};
