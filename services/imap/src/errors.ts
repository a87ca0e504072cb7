/** The ways in which a command ends other than with OK. Their texts go on the wire, so never hold a client's words. */

/** The command is malformed, or out of place. */
export class Bad extends Error {}

/** The command is sound, but cannot be carried out. `code` is a response code (RFC 9051 §7.1). */
export class No extends Error {
  constructor(code: string, text: string) {
    super(`[${code}] ${text}`);
  }
}

/** Nothing more can be read or written. */
export class Disconnected extends Error {}
