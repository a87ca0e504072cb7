/** A queued message as the operator sees it, the same for inbound and outbound mail. Times are in RFC 3339. */
import type { QueuedMessage as InboundMessage } from '@postern/queue';
import { isFinished, type OutboxEntry, type QueuedRecipient } from './model.ts';

export interface RecipientView {
  address: string;
  state: string;
  attempts: number;
  lastTryAt: string | null;
  nextTryAt: string | null;
  host: string | null;
  tls: string | null;
  status: string | null;
  reply: string | null;
  holdReason: string | null;
}

export interface MessageView {
  queueId: string;
  direction: 'inbound' | 'outbound';
  acceptedAt: string;
  messageId: string | null;
  from: string;
  size: number;
  /** The next five describe the recipients that were asked about. */
  to: string[];
  state: string;
  attempts: number;
  nextTryAt: string | null;
  lastError: string | null;
  recipients: RecipientView[];
}

export function viewOfOutbound(entry: OutboxEntry, selected: QueuedRecipient[] = entry.recipients): MessageView {
  const { queueId, acceptedAt, details, sender, size } = entry;
  const troubled = selected.find(({ state }) => state === 'bounced');
  const telling = viewOfRecipient(selected.find(({ state }) => !isFinished(state)) ?? troubled ?? selected[0]);
  return {
    queueId,
    direction: 'outbound',
    acceptedAt: new Date(acceptedAt).toISOString(),
    messageId: details.messageId ?? null,
    from: sender,
    size,
    to: selected.map(({ address }) => address),
    state: telling.state,
    attempts: telling.attempts,
    nextTryAt: telling.nextTryAt,
    lastError: telling.holdReason ?? (telling.status?.startsWith('2') ? null : telling.reply),
    recipients: entry.recipients.map(viewOfRecipient),
  };
}

export function viewOfInbound(message: InboundMessage): MessageView {
  const { queueId, receivedAt, messageId = null, from, size, state, attempts, dueAt, lastError } = message;
  const to = addressesOf(message);
  const nextTryAt = state === 'queued' || state === 'deferred' ? dueAt.toISOString() : null;
  const [holdReason, reply] = state === 'held' ? [lastError, null] : [null, lastError];
  const fate = { state, attempts, lastTryAt: null, nextTryAt, host: null, tls: null, status: null, reply, holdReason };
  return {
    queueId,
    direction: 'inbound',
    acceptedAt: new Date(receivedAt).toISOString(),
    messageId,
    from,
    size,
    to,
    state,
    attempts,
    nextTryAt,
    lastError,
    recipients: to.map((address) => ({ address, ...fate })),
  };
}

export function addressesOf({ recipients, forwards = [] }: InboundMessage): string[] {
  return [...new Set([...recipients, ...forwards].map(({ address }) => address))];
}

function viewOfRecipient(recipient: QueuedRecipient | undefined): RecipientView {
  if (!recipient) throw new Error('A queued message has no recipient.');
  const { address, state, attempts, attemptedAt, dueAt, host, tls, status, reply, holdReason } = recipient;
  const nextTryAt = state === 'sending' ? null : timeOf(dueAt);
  return { address, state, attempts, lastTryAt: timeOf(attemptedAt), nextTryAt, host, tls, status, reply, holdReason };
}

function timeOf(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
