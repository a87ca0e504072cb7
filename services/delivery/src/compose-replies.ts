/** The messages that filters send back. */
import {
  addressField,
  arrangeBody,
  type BodyPart,
  buildMessage,
  type Field,
  messageIdField,
  textField,
} from '@postern/compose';
import type { Account } from '@postern/directory';
import { type Address, decodeBody, decodeText, htmlToText, parseMessage, type Part } from '@postern/mime';
import { domainOf } from '@postern/platform';
import type { Arrival } from './arrival.ts';

export interface AwayMessage {
  subject: string | undefined;
  /** The text, or with `isMime` a whole MIME entity. */
  reason: string | undefined;
  isMime?: boolean;
  html?: string | undefined;
}

const USUAL_TEXT = 'I am away, and will read your message when I am back.';
const MAX_SUBJECT_LENGTH = 500;
const MAX_REFERENCES = 20;

/** RFC 5230 §5. */
export function composeAwayMessage(arrival: Arrival, from: Address, away: AwayMessage): Promise<Buffer> {
  const { subject, reason, isMime, html } = away;
  const text = reason ?? (html === undefined ? USUAL_TEXT : htmlToText(html));
  const body = isMime
    ? bodyPartOf(parseMessage(Buffer.from(text)))
    : arrangeBody(
        { type: 'text/plain', content: text },
        html === undefined ? undefined : { type: 'text/html', content: html },
        [],
      );
  return buildMessage(replyFields(arrival, from, subject ?? `Auto: ${subjectOf(arrival)}`), body, domainOf(from.email));
}

/** A disposition notification (RFC 5429 §2.2.1, RFC 8098). It names the address that the sender used, not the account. */
export function composeRejection(arrival: Arrival, account: Account, reason: string): Promise<Buffer> {
  const { recipient, email } = arrival;
  const domain = domainOf(account.address);
  const report = [
    `Reporting-UA: ${domain}; Postern`,
    `Final-Recipient: rfc822; ${recipient.address}`,
    ...(email.summary.messageId?.slice(0, 1).map((id) => `Original-Message-ID: <${id}>`) ?? []),
    'Disposition: automatic-action/MDN-sent-automatically; deleted',
  ];
  const subParts = [
    {
      type: 'text/plain',
      content: `Your message to ${recipient.address} was refused by its mail filter:\n\n${reason}\n`,
    },
    { type: 'message/disposition-notification', content: Buffer.from(`${report.join('\r\n')}\r\n`) },
  ];
  const from = { name: 'Mail filter', email: `MAILER-DAEMON@${domain}` };
  const body = { type: 'multipart/report', params: { 'report-type': 'disposition-notification' }, subParts };
  return buildMessage(replyFields(arrival, from, `Rejected: ${subjectOf(arrival)}`), body, domain);
}

function replyFields({ envelope, email }: Arrival, from: Address, subject: string): Field[] {
  const { messageId = [], references = [] } = email.summary;
  const parent = messageId.slice(0, 1);
  const thread = [
    messageIdField('In-Reply-To', parent),
    messageIdField('References', [...references.slice(-MAX_REFERENCES), ...parent]),
  ];
  return [
    addressField('From', [from]),
    addressField('To', [{ name: null, email: envelope.from }]),
    textField('Subject', subject),
    textField('Auto-Submitted', 'auto-replied'),
    ...(parent.length > 0 ? thread : []),
  ];
}

function subjectOf({ email }: Arrival): string {
  return email.summary.subject?.slice(0, MAX_SUBJECT_LENGTH).toWellFormed() || '(no subject)';
}

function bodyPartOf(part: Part): BodyPart {
  const { type, children, filename: name, disposition, cid } = part;
  if (children.length > 0) return { type, subParts: children.map(bodyPartOf) };
  return { type, name, disposition, cid, content: type.startsWith('text/') ? decodeText(part).text : decodeBody(part) };
}
