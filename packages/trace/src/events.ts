import { storableText } from '@postern/platform';

/** One step in a message's story. Events hold envelopes and reasons, never subjects or bodies. */
export interface TraceEvent {
  /** Milliseconds since 1970. */
  at: number;
  kind: TraceKind;
  /** Absent for a refusal that came before there was a message. */
  queueId?: string | undefined;
  /** Without angle brackets. */
  messageId?: string | undefined;
  /** The envelope sender; empty for a bounce. */
  from?: string | undefined;
  /** Envelope recipients. */
  to?: string[] | undefined;
  /** The accounts concerned. On `accepted` and `refused`, each is the account that `to` names at the same index. */
  accountIds?: number[] | undefined;
  /** The address of the SMTP client. */
  client?: string | undefined;
  /** The reply, reason or mailbox, in words. */
  detail?: string | undefined;
}

export type TraceKind =
  | 'refused'
  /** The record of acceptance: committed before the 250. */
  | 'accepted'
  | 'delivered'
  /** A sender's resend of a message that the account already has. */
  | 'repeat'
  /** The account that the message was for has been deleted, with all its mail. */
  | 'dropped'
  | 'deferred'
  | 'parked'
  /** The record of acceptance of outgoing mail. `accountIds` is the sender's. */
  | 'submitted'
  /** Taken by the recipient's server, or for a local recipient by our delivery queue. */
  | 'sent'
  /** An alias passed the message on, under another queue id. */
  | 'forwarded'
  | 'bounced'
  | 'held'
  | 'released'
  /** By the sender. */
  | 'cancelled'
  /** By the operator. */
  | 'removed'
  | 'retried';

/** Enough to tell any two real ids apart. */
const MAX_MESSAGE_ID_LENGTH = 998;

/** A Message-ID in the form that envelopes and events keep. */
export function tracedMessageId(id: string | undefined): string | undefined {
  return id && storableText(id.slice(0, MAX_MESSAGE_ID_LENGTH));
}
