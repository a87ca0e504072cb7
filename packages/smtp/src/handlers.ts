/** What a service decides in an SMTP conversation. A handler that throws causes a 451. */
import type { Content } from '@postern/platform';
import type { Caller } from './caller.ts';
import type { Reply } from './reply.ts';

export interface Client {
  ip: string;
  /** As the client gave it, in lower case and cut to the length of a domain: any text without white space or control characters. */
  helo: string;
  /** The "with" keyword of RFC 3848 and RFC 6531, such as `ESMTPS`. */
  protocol: string;
  tls: { version: string; cipher: string } | undefined;
}

/** Addresses are as the client wrote them, without brackets or source route. */
export interface Envelope {
  client: Client;
  /** Empty for the null sender. */
  sender: string;
  addresses: string[];
}

/** Of MAIL or RCPT: keywords in upper case, xtext decoded, and true where there is no value. */
export type Parameters = Record<string, string | boolean>;

export interface Transaction<Recipient> extends Envelope {
  /** Those of MAIL. */
  parameters: Parameters;
  /** What `checkRecipient` gave for each of `addresses`. */
  recipients: Recipient[];
}

export interface SmtpHandlers<Recipient extends object> {
  /** Runs before the greeting. Refuses with a reply, or may give other handlers for this connection. */
  admit?(caller: Caller): Promise<SmtpHandlers<Recipient> | Reply | undefined>;
  /** Refuses with a reply, or accepts with whatever `receive` needs to know about the recipient. */
  checkRecipient(address: string, client: Client, sender: string, parameters: Parameters): Promise<Recipient | Reply>;
  /** Runs once the message is complete, also if the client has gone. Keep no reference to `content`. */
  receive(transaction: Transaction<Recipient>, content: Content): Promise<Reply>;
  /** Told when the listener itself turns mail away: for size, too many recipients, or a failure. */
  onRefusal(envelope: Envelope, reply: Reply): void;
}

/** What a submission service decides before a client has logged in. */
export interface Gate<Recipient extends object> {
  /** Whether this client may log in without TLS. */
  allowsPlaintext(ip: string): boolean;
  /** Refuses with a reply, or gives the handlers for this user's mail. */
  logIn(username: string, password: string, ip: string): Promise<UserHandlers<Recipient> | Reply>;
}

export interface UserHandlers<Recipient extends object> extends SmtpHandlers<Recipient> {
  /** Resolves with a refusal, or with nothing to accept. */
  checkSender(address: string, ip: string): Promise<Reply | undefined>;
  /** Calls `end` with a 421 once the login no longer stands. Returns the function that stops watching. */
  watchLogin?(end: (reply: Reply) => void): () => void;
}
