/** What one listener allows. docs/receiving.md lists these. */
export const SMTP_LIMITS = {
  messageBytes: 50 * 1024 * 1024,
  recipients: 1000,
  connections: 1000,
  /** From one address, on a port that takes logins. */
  connectionsBeforeLogin: 256,
  /** Of a command. Lines of a message may have any length. */
  lineBytes: 16 * 1024,
  /** Malformed or misplaced commands since the last message. */
  errors: 20,
  /** Commands of any kind since the last message. */
  commands: 10_000,
  /** RFC 5321 section 4.5.3.2.7. */
  idleMs: 5 * 60_000,
  /** How long transactions may go on once the listener is closing. */
  drainMs: 10_000,
};

export type SmtpLimits = typeof SMTP_LIMITS;
