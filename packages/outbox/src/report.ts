/** Delivery status notifications (RFC 3464): words for a person, fields for a program, and the message or its header. */
import { isAscii } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { asText, formatDate, lastHeader, parseHeaders } from '@postern/mime';
import { GIVE_UP_MS } from './attempts.ts';
import { withCrlf } from './fix-up.ts';
import type { MessageDetails, Outgoing, QueuedRecipient } from './model.ts';

export type ReportAction = 'failed' | 'delayed' | 'delivered' | 'relayed';

export type ReportedRecipient = Pick<
  QueuedRecipient,
  'address' | 'dsn' | 'status' | 'reply' | 'host' | 'since' | 'attemptedAt'
>;

export interface Report {
  action: ReportAction;
  message: { queueId: string; sender: string; acceptedAt: number; details: MessageDetails };
  recipients: ReportedRecipient[];
}

export const OPERATOR_GAVE_UP = 'The administrator of the mail server gave up on it.';

/** Past this size only the header goes back, unless the sender asked for all of it. */
const MAX_RETURNED_BYTES = 256 * 1024;
const MAX_LINE_LENGTH = 900;

const WORDING: Record<ReportAction, { notify: string; subject: string; opening: string }> = {
  failed: { notify: 'FAILURE', subject: 'Undelivered mail', opening: 'could not be delivered to:' },
  delayed: {
    notify: 'DELAY',
    subject: 'Delayed mail, still being tried',
    opening: 'has not yet reached these recipients. You do not need to send it again.',
  },
  delivered: { notify: 'SUCCESS', subject: 'Delivered mail', opening: 'was delivered to:' },
  relayed: {
    notify: 'SUCCESS',
    subject: 'Relayed mail',
    opening: 'was taken by the mail server of these recipients, which will send no report of its own.',
  },
};

const MEANINGS: [status: RegExp, words: string][] = [
  [/^5\.1\.[136]$/, 'The address does not exist. Check its spelling.'],
  [/^5\.1\.2$/, 'The domain does not exist. Check its spelling.'],
  [/^5\.1\.10$/, 'The domain takes no mail.'],
  [/^.\.2\.2$/, 'The mailbox is full.'],
  [/^5\.(2\.3|3\.4)$/, "The message is too large for the recipient's server."],
  [/^.\.4\.(6|14)$/, 'The message would go round in a loop.'],
  [/^.\.7\.(5|10|30)$/, 'The message could not be sent as securely as is required.'],
  [/^.\.7\./, "The recipient's server declined the message under its rules."],
];

/** A report goes to no empty sender, so a bounce never bounces (RFC 5321 §4.5.5). */
export function isWanted(action: ReportAction, message: Report['message'], { dsn }: ReportedRecipient): boolean {
  if (message.sender === '' || message.details.isSenderUnproven) return false;
  return (dsn?.notify ?? ['FAILURE', 'DELAY']).includes(WORDING[action].notify);
}

/** `original` is the message that is reported on. It may be empty if its bytes cannot be read. */
export function composeReport(hostname: string, report: Report, original: Buffer): Outgoing {
  const { sender, details } = report.message;
  const headers = parseHeaders(original);
  const header = original.subarray(0, headers.at(-1)?.end ?? 0);
  const subject = asText(lastHeader(headers, 'subject')?.value ?? '');
  const isWhole = returnsWhole(report, original.length);
  const fields = statusFields(hostname, report);
  const boundary = randomUUID();

  const part = (type: string, body: Buffer) => {
    const encoding = isAscii(body) ? '' : 'Content-Transfer-Encoding: 8bit\r\n';
    return [Buffer.from(`\r\n--${boundary}\r\nContent-Type: ${type}\r\n${encoding}\r\n`), body];
  };
  const statusType = isAscii(fields) ? 'delivery-status' : 'global-delivery-status'; // RFC 6533
  const parent = /^[!-;=?-~]{1,900}$/.test(details.messageId ?? '') ? `<${details.messageId}>` : undefined;
  const head = [
    `From: Mail Delivery <MAILER-DAEMON@${details.domain}>`,
    `To: <${sender}>`,
    `Subject: ${WORDING[report.action].subject}`,
    ...(parent ? [`In-Reply-To: ${parent}`, `References: ${parent}`] : []),
    'Auto-Submitted: auto-replied',
    'MIME-Version: 1.0',
    `Content-Type: multipart/report; report-type=${statusType};\r\n boundary="${boundary}"`,
  ];
  const content = Buffer.concat([
    linesOf(head),
    ...part('text/plain; charset=utf-8', explanation(report, subject)),
    ...part(`message/${statusType}`, fields),
    ...(isWhole ? part('message/rfc822', withCrlf(original)) : part('text/rfc822-headers', header)),
    Buffer.from(`\r\n--${boundary}--\r\n`),
  ]);
  return { kind: 'automatic', sender: '', recipients: [{ address: sender }], content, domain: details.domain };
}

/** RFC 3461 §4.3, and RFC 8689 §5: what needed TLS must not come back without it. */
function returnsWhole({ action, message: { details } }: Report, size: number): boolean {
  if (action !== 'failed' || details.requireTls || details.ret === 'HDRS' || size === 0) return false;
  return details.ret === 'FULL' || size <= MAX_RETURNED_BYTES;
}

function explanation({ action, message, recipients }: Report, subject: string): Buffer {
  const title = subject ? ` "${oneLine(subject).slice(0, 150)}"` : '';
  const paragraphs = recipients.map(({ address, status, reply, host, since }) => {
    const meaning = meaningOf(status ?? '', reply);
    const hasExpired = action === 'failed' && status?.startsWith('4');
    const lines = [
      ...(hasExpired ? ['It was tried for five days.'] : []),
      ...(meaning ? [meaning] : []),
      ...(isRemote(reply) && host ? [`${host} said:`] : []),
      ...replyLines(reply),
      ...(action === 'delayed' ? [`It will be tried until ${formatDate(since + GIVE_UP_MS)}.`] : []),
    ];
    return [address, ...lines.map((line) => `    ${line}`), ''];
  });
  return linesOf([
    `Your message${title} of ${formatDate(message.acceptedAt)}`,
    WORDING[action].opening,
    '',
    ...paragraphs.flat(),
    `If you ask your administrator about this, mention the queue id ${message.queueId}.`,
  ]);
}

function statusFields(hostname: string, { action, message, recipients }: Report): Buffer {
  const { envid } = message.details;
  const groups = recipients.map(({ address, dsn, status, reply, host, since, attemptedAt }) => [
    '',
    ...(dsn?.orcpt ? [`Original-Recipient: ${oneLine(dsn.orcpt)}`] : []),
    `Final-Recipient: ${/^[ -~]*$/.test(address) ? 'rfc822' : 'utf-8'}; ${oneLine(address)}`,
    `Action: ${action}`,
    `Status: ${status ?? '5.0.0'}`,
    ...(host && isRemote(reply) ? [`Remote-MTA: dns; ${host}`] : []),
    `Diagnostic-Code: ${isRemote(reply) ? 'smtp' : 'X-Postern'}; ${ascii(replyLines(reply).join('\r\n '))}`,
    ...(attemptedAt ? [`Last-Attempt-Date: ${formatDate(attemptedAt)}`] : []),
    ...(action === 'delayed' ? [`Will-Retry-Until: ${formatDate(since + GIVE_UP_MS)}`] : []),
  ]);
  return linesOf([
    ...(envid ? [`Original-Envelope-Id: ${oneLine(envid)}`] : []),
    `Reporting-MTA: dns; ${hostname}`,
    `Arrival-Date: ${formatDate(message.acceptedAt)}`,
    ...groups.flat(),
  ]);
}

function meaningOf(status: string, reply: string | null): string | undefined {
  const meaning = MEANINGS.find(([pattern]) => pattern.test(status))?.[1];
  // A server that gives such a status itself was reached, and may mean anything by it.
  const isOutOfReach = /^.\.4\./.test(status) && !isRemote(reply);
  return meaning ?? (isOutOfReach ? "The recipient's mail server could not be reached." : undefined);
}

function isRemote(reply: string | null): boolean {
  return /^\d{3}\b/.test(reply ?? '');
}

function replyLines(reply: string | null): string[] {
  return (reply ?? '').split('\n').map(oneLine).filter(Boolean);
}

function oneLine(text: string): string {
  return text
    .replace(/\p{Cc}/gu, ' ')
    .trim()
    .slice(0, MAX_LINE_LENGTH);
}

function ascii(text: string): string {
  return text.replace(/[^\r\n -~]/g, '?');
}

function linesOf(lines: string[]): Buffer {
  return Buffer.from(`${lines.join('\r\n')}\r\n`);
}
