/** rspamd's HTTP protocol. */
import { z } from 'zod';
import { JUNK_SCORE, type Reason, reason } from '../reasons.ts';

export interface ScanEnvelope {
  sender: string;
  ip?: string | undefined;
  helo?: string | undefined;
  /** The account, for mail that a user sends. */
  user?: string | undefined;
}

const answerSchema = z.object({
  action: z.string(),
  score: z.number(),
  symbols: z.record(z.string(), z.object({ score: z.number() })).default({}),
});

const SPAM_ACTIONS = new Set(['reject', 'add header', 'rewrite subject', 'quarantine', 'discard']);
const NAMED_SYMBOLS = 5;

/** What rspamd holds against the message. Its own thresholds decide: what it would mark or refuse goes to Junk. */
export async function askRspamd(
  url: string,
  content: Buffer,
  envelope: ScanEnvelope,
  signal: AbortSignal,
): Promise<Reason[]> {
  const given = { from: envelope.sender || '<>', ip: envelope.ip, helo: envelope.helo, user: envelope.user };
  const headers = Object.entries(given).flatMap(([name, value]): [string, string][] =>
    value ? [[name, Buffer.from(value).toString('latin1')]] : [],
  );
  // It takes no empty body, and a sender must not be able to trip the breaker with one.
  const body = content.length > 0 ? content : '\r\n';
  const response = await fetch(`${url}/checkv2`, { method: 'POST', headers, body, signal, redirect: 'error' });
  if (!response.ok) throw new Error(`it answered ${response.status} ${(await response.text()).slice(0, 200)}`);
  const { action, score, symbols } = answerSchema.parse(await response.json());

  const points = SPAM_ACTIONS.has(action) ? Math.max(score, JUNK_SCORE + 1) : Math.min(score / 2, JUNK_SCORE / 2);
  const gravest = Object.entries(symbols)
    .sort(([, a], [, b]) => b.score - a.score)
    .slice(0, NAMED_SYMBOLS);
  return points > 0 ? [reason('rspamd', gravest.map(([name]) => name).join(', '), points)] : [];
}
