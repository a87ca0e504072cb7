/** What an attempt's outcome means for a recipient: its next state, its next try, and the report that it causes. */
import { DAY_MS, storableText } from '@postern/platform';
import { LOCAL, type OutboxEntry, type QueuedRecipient } from './model.ts';
import type { Change } from './settle.ts';

const MINUTE_MS = 60_000;
/** The first few are quick, for greylisting. */
const FIRST_WAITS_MS = [1, 5, 10, 30].map((minutes) => minutes * MINUTE_MS);
const LATER_WAIT_MS = 180 * MINUTE_MS;
const JITTER = 0.1;
const DELAY_NOTICE_MS = 240 * MINUTE_MS;
const MAX_REPLY_LENGTH = 2000;
export const GIVE_UP_MS = 5 * DAY_MS;

export interface Outcome {
  /** RFC 3463. Its first digit says whether the recipient was taken, is to be tried again, or has failed. */
  status: string;
  reply: string;
  host?: string | undefined;
  tls?: string | undefined;
  /** The next hop was given the DSN parameters, and so reports success itself (RFC 3461 §5.2.1). */
  hasPassedDsn?: boolean | undefined;
  /** The message was not tried, because we are holding back until this time. That does not count as an attempt. */
  waitUntil?: number | undefined;
  /** The host is being left alone until then. */
  notBefore?: number | undefined;
}

export function changeAfter(entry: OutboxEntry, recipient: QueuedRecipient, outcome: Outcome): Change {
  const now = Date.now();
  const { status, host = null, tls = null, waitUntil } = outcome;
  const reply = storableText(outcome.reply.slice(0, MAX_REPLY_LENGTH));
  const attempts = recipient.attempts + (waitUntil === undefined ? 1 : 0);
  const tried = { ...recipient, status, reply, host, tls, attempts, attemptedAt: now, dueAt: null };

  if (status.startsWith('2')) {
    const isLocal = recipient.destination === LOCAL;
    const report = isLocal ? 'delivered' : 'relayed';
    // Even from a worker that has lost its claim this is true, and recording it spares the recipient a repeat.
    const next: QueuedRecipient = { ...tried, state: isLocal ? 'delivered' : 'sent', holdReason: null };
    return { entry, next, claim: 'any', report: outcome.hasPassedDsn ? undefined : report };
  }

  const change = { entry, claim: recipient.claim };
  const age = now - recipient.since;
  if (status.startsWith('5') || age >= GIVE_UP_MS) {
    if (!entry.details.isSenderUnproven) return { ...change, next: { ...tried, state: 'bounced' }, report: 'failed' };
    const holdReason = 'It cannot be forwarded, and its sender may be forged, so it is not bounced.';
    return { ...change, next: { ...tried, state: 'held', holdReason } };
  }

  const isDelayReported = recipient.isDelayReported || age >= DELAY_NOTICE_MS;
  const milestone = recipient.since + (isDelayReported ? GIVE_UP_MS : DELAY_NOTICE_MS);
  const dueAt = Math.min(waitUntil ?? Math.max(now + waitAfter(attempts), outcome.notBefore ?? 0), milestone);
  const report = isDelayReported && !recipient.isDelayReported ? 'delayed' : undefined;
  return { ...change, next: { ...tried, state: 'deferred', dueAt, isDelayReported }, report };
}

function waitAfter(attempts: number): number {
  return FIRST_WAITS_MS[attempts - 1] ?? Math.round(LATER_WAIT_MS * (1 + JITTER * (2 * Math.random() - 1)));
}
