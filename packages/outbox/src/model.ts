import type { Directory } from '@postern/directory';
import type { Mailstore } from '@postern/mailstore';
import { type Database, type MasterKey, PosternError, type Settings } from '@postern/platform';
import type { Verdict } from '@postern/queue';
import type { Trace } from '@postern/trace';

export const OUTBOX_LIMITS = {
  messageBytes: 50 * 1024 * 1024,
  recipients: 1000,
  delaySeconds: 366 * 86_400,
};

/** The destination of recipients in our own domains. No domain has this name. */
export const LOCAL = '(local)';

/** Owns the mail that no user does, such as the forwards of an alias. */
export const SERVER_ACCOUNT = { id: 0, shard: 0 };

export interface OutboxParts {
  settings: Settings;
  database: Database;
  masterKey: MasterKey;
  directory: Directory;
  mailstore: Mailstore;
  trace: Trace;
}

export type MessageKind =
  /** Written by a user: checked for its sender, screened, limited, completed and signed. */
  | 'authored'
  /** Written by the server, such as a vacation reply or a report: completed and signed. */
  | 'automatic'
  /** Somebody else's mail: sent on unchanged, with an SRS sender. */
  | 'forward';

/** RFC 3461 §4.1 and §4.2. */
export interface RecipientDsn {
  /** NEVER, or some of SUCCESS, FAILURE and DELAY. By default the last two. */
  notify?: string[] | undefined;
  orcpt?: string | undefined;
}

export interface MessageOptions {
  /** RFC 3461 §4.3 and §4.4. */
  ret?: 'FULL' | 'HDRS' | undefined;
  envid?: string | undefined;
  /** RFC 8689. */
  requireTls?: boolean | undefined;
  /** The client declared SMTPUTF8. */
  smtpUtf8?: boolean | undefined;
  /** For our Received field, such as `ESMTPSA`. */
  protocol?: string | undefined;
  /** Nothing vouches for the sender of this forward, so a failure holds it for the operator and sends no report. */
  isSenderUnproven?: boolean | undefined;
  /** What was learnt when a redirected message arrived. A recipient here is judged by it too. */
  verdict?: Verdict | undefined;
}

/** A message as it is handed to the outbox. */
export interface Outgoing {
  kind: MessageKind;
  /** The envelope sender, who gets the reports: empty for none, and for a forward the original one. */
  sender: string;
  recipients: ({ address: string } & RecipientDsn)[];
  content: Buffer;
  /** Ours, for DKIM and SRS. For authored mail it is that of From. By default it is the account's. */
  domain?: string | undefined;
  options?: MessageOptions | undefined;
  /** Not before this time. */
  sendAt?: number | undefined;
  /** Recipients elsewhere wait for the operator, with this reason. */
  holdReason?: string | undefined;
  /** The client's IP address, for the trace. */
  client?: string | undefined;
}

export interface MessageDetails extends MessageOptions {
  domain: string;
  /** Without angle brackets. */
  messageId?: string | undefined;
  submission?: SubmissionDetails | undefined;
}

export interface SubmissionDetails {
  identityId: string;
  emailKey: number;
  threadId: number;
  /** As the client gave it. */
  envelope: unknown;
  /** The emails that are its delivery reports and its read receipts, oldest first. */
  dsnKeys?: number[];
  mdnKeys?: number[];
}

export interface QueuedMessage {
  accountId: number;
  queueId: string;
  kind: MessageKind;
  sender: string;
  acceptedAt: number;
  sendAt: number;
  size: number;
  /** Null once every recipient is finished. */
  blob: string | null;
  submissionId: number | null;
  details: MessageDetails;
}

export const WAITING_STATES = ['scheduled', 'queued', 'sending', 'deferred', 'held'] as const;

/** `sent` is taken by another server, and `delivered` by our own delivery queue. */
export type RecipientState =
  | (typeof WAITING_STATES)[number]
  | 'sent'
  | 'delivered'
  | 'bounced'
  | 'cancelled'
  | 'removed';

export function isFinished(state: RecipientState): boolean {
  return !WAITING_STATES.some((waiting) => waiting === state);
}

export interface QueuedRecipient {
  position: number;
  address: string;
  /** The domain, or `LOCAL`. */
  destination: string;
  state: RecipientState;
  dueAt: number | null;
  since: number;
  claim: number;
  attempts: number;
  isDelayReported: boolean;
  holdReason: string | null;
  dsn: RecipientDsn | null;
  /** These five describe the last attempt. */
  attemptedAt: number | null;
  host: string | null;
  tls: string | null;
  /** RFC 3463, such as `5.1.1`. */
  status: string | null;
  /** The remote's exact words, which start with their code, or else ours. */
  reply: string | null;
}

/** A message with some or all of its recipients. */
export interface OutboxEntry extends QueuedMessage {
  shard: number;
  recipients: QueuedRecipient[];
}

/** The codes are those of RFC 8621 §7.5, as far as it has them. */
export type SendRefusalCode =
  | 'invalidEmail'
  | 'invalidParameters'
  | 'noRecipients'
  | 'tooManyRecipients'
  | 'invalidRecipients'
  | 'forbiddenMailFrom'
  | 'forbiddenFrom'
  | 'forbiddenToSend'
  | 'tooLarge'
  | 'rateLimit'
  | 'overQuota'
  | 'cannotUnsend';

/** A message that will not be queued. It is thrown before anything changes. */
export class SendRefusal extends PosternError {
  declare readonly code: SendRefusalCode;
  readonly addresses: string[];

  constructor(code: SendRefusalCode, message: string, addresses: string[] = []) {
    super(code, message);
    this.addresses = addresses;
  }
}
