/**
 * A verdict is kept as a field among the recipient's own headers, so it costs no row, goes when the email does, and can be
 * read in any client. Only the field in an email's `prefix` is ours: a sender can put one like it in the message.
 */
import type { Header } from '@postern/mime';
import { JUNK_SCORE, type Reason, scoreOf } from './reasons.ts';

export interface Verdict {
  isJunk: boolean;
  score: number;
  /** Who is proven to have sent it: a domain or, at a provider that is open to all, an address. */
  sender: string | null;
  reasons: Reason[];
}

const FIELD = /^X-Postern-Verdict: \w+ score=\S+?(?: sender=([^\s;]+))?((?:;\r\n\t.*?)*)\r\n(?!\t)/m;
const REASON = /(\w+)=(-?[\d.]+)(?: \((.*)\))?/g;

export function verdictOf(sender: string | null, given: Reason[]): Verdict {
  const reasons = given.map((each) => ({ ...each, score: rounded(each.score) }));
  const score = rounded(scoreOf(reasons));
  return { isJunk: score >= JUNK_SCORE, score, sender, reasons };
}

/** Empty if there is nothing to say. */
export function verdictField({ isJunk, score, sender, reasons }: Verdict): string {
  if (sender === null && reasons.length === 0) return '';
  const opening = `${isJunk ? 'junk' : 'good'} score=${score}${sender === null ? '' : ` sender=${sender}`}`;
  return `X-Postern-Verdict: ${[opening, ...reasons.map(formatReason)].join(';\r\n\t')}\r\n`;
}

/** For the fields that came with a message, where anybody could have written a verdict. */
export function withoutVerdicts(headers: Header[]): Header[] {
  return headers.filter(({ key }) => key !== 'x-postern-verdict');
}

export function readVerdict({ prefix }: { prefix: string }): Verdict {
  const [, sender = null, lines = ''] = FIELD.exec(prefix) ?? [];
  const reasons = Array.from(lines.matchAll(REASON), ([, code = '', score, detail]): Reason => {
    return { code, score: Number(score), ...(detail && { detail }) };
  });
  return verdictOf(sender, reasons);
}

/** One line for the trace. It has no details, since those come from the content. */
export function summarizeVerdict({ score, reasons }: Verdict): string {
  return `spam score ${score}: ${reasons.map((each) => `${each.code} ${each.score}`).join(', ')}`;
}

function formatReason({ code, score, detail }: Reason): string {
  return `${code}=${score}${detail ? ` (${detail})` : ''}`;
}

function rounded(score: number): number {
  return Math.round(score * 100) / 100;
}
