import type { Outcome } from '@postern/outbox';

/** Why a message could not be put to a server. It is thrown, and becomes the outcome of every recipient. */
export class Setback extends Error {
  readonly outcome: Outcome;
  /** The trouble is the host's, and not this message's or this domain's. */
  readonly isHostDown: boolean;

  constructor(outcome: Outcome, { isHostDown = false } = {}) {
    super(outcome.reply);
    this.outcome = outcome;
    this.isHostDown = isHostDown;
  }
}

/** The status of a remote reply. Its three-digit code decides the class, whatever its enhanced code says. */
export function statusOf(reply: string, statusClass = /^[25]/.test(reply) ? reply.charAt(0) : '4'): string {
  return `${statusClass}.${/^\d{3}[ -][245]\.(\d{1,3}\.\d{1,3})\b/.exec(reply)?.[1] ?? '0.0'}`;
}
