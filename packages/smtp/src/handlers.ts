/** What a service decides in an SMTP conversation. A handler that throws causes a 451. */
import type { Content } from '@postern/platform';
import type { Reply } from './reply.ts';

export interface Client {
  ip: string;
  /** As the client gave it, in lower case: any text without white space or control characters. */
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

export interface Transaction<Recipient> extends Envelope {
  /** What `checkRecipient` gave for each of `addresses`. */
  recipients: Recipient[];
}

export interface SmtpHandlers<Recipient extends object> {
  /** Refuses with a reply, or accepts with whatever `receive` needs to know about the recipient. */
  checkRecipient(address: string, client: Client, sender: string): Promise<Recipient | Reply>;
  /** Runs once the message is complete, also if the client has gone. Keep no reference to `content`. */
  receive(transaction: Transaction<Recipient>, content: Content): Promise<Reply>;
  /** Told when the listener itself turns mail away: for size, too many recipients, or a failure. */
  onRefusal(envelope: Envelope, reply: Reply): void;
}
