import { randomInt } from 'node:crypto';

/** One account's copy of a message. */
export interface Recipient {
  /** The envelope recipient, as the sender wrote it. */
  address: string;
  accountId: number;
  /** Where the account was when last seen. */
  shard: number;
}

/** An address of ours that passes mail on to another server. */
export interface Forward {
  /** The envelope recipient, as the sender wrote it. */
  address: string;
  target: string;
}

export type Addressee = Recipient | Forward;

/** One for each account and each outside address that the directory found for an address. */
export function reachedBy(
  address: string,
  { accounts, forwards }: { accounts: { id: number; shard: number }[]; forwards: string[] },
): Addressee[] {
  return [
    ...accounts.map(({ id, shard }) => ({ address, accountId: id, shard })),
    ...forwards.map((target) => ({ address, target })),
  ];
}

/** Sorts what a message's addresses reach into the two lists of its envelope. */
export function addresseesOf(reached: Addressee[]): Pick<Envelope, 'recipients' | 'forwards'> {
  const forwards = reached.filter((each) => 'target' in each);
  return { recipients: reached.filter((each) => 'accountId' in each), ...(forwards.length > 0 && { forwards }) };
}

/** What the edge learnt about the sender. */
export interface Verdict {
  /** The DMARC result: pass, fail, none, temperror or permerror. */
  dmarc: string;
  /** The domain's policy asks that the message be treated as suspicious. */
  isQuarantined: boolean;
  /** SPF or an aligned signature vouches for the envelope sender, so a bounce would reach the right party. */
  isReturnPathAuthenticated: boolean;
  /** The organisation that SPF or a signature vouches for, and whether From names it. */
  proof?: { domain?: string | undefined; isAligned?: boolean | undefined };
  /** What speaks against the sender, with its points toward Junk. */
  findings?: { code: string; score: number; detail?: string }[];
  /** It came from a client that the operator has not listed as trusted. */
  isFromStranger?: boolean;
  /** A user of this server wrote it. */
  isLocal?: boolean;
}

/** All that delivery needs beside the bytes. */
export interface Envelope {
  queueId: string;
  /** Milliseconds since 1970. */
  receivedAt: number;
  /** Empty for a bounce. */
  from: string;
  /** An account may stand here more than once, as when it is named directly and through a group. It gets one copy. */
  recipients: Recipient[];
  forwards?: Forward[];
  /** The address of the SMTP client. */
  client: string;
  /** Without angle brackets. For the trace. */
  messageId: string | undefined;
  verdict: Verdict;
  /** RFC 8689. It holds for the message's forwards too. */
  requireTls?: boolean | undefined;
}

export interface Entry {
  envelope: Envelope;
  /** Our trace headers, then the message as it was received. */
  content: Buffer;
}

/** 18 letters and digits that sort by time. */
export function newQueueId(): string {
  const time = Date.now().toString(36).padStart(9, '0');
  const lot = randomInt(36 ** 9);
  return `${time}${lot.toString(36).padStart(9, '0')}`.toUpperCase();
}
