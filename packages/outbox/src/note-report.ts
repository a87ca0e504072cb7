/** Ties a delivery report (RFC 3464) or a read receipt (RFC 8098) that arrives to the submission that it is about. */
import type { AccountWriter } from '@postern/mailstore';
import { asMessageIds, decodeBodyUpTo, type Header, lastHeader, parseHeaders, type Part } from '@postern/mime';
import { storableText } from '@postern/platform';
import type { MessageDetails } from './model.ts';

const MAX_REPORTS = 100;
const MAX_HEADER_BYTES = 64 * 1024;

/** `emailKey` is the email that the message has just become. Any other kind of message costs no query. */
export async function noteReport(writer: AccountWriter, message: Part, emailKey: number): Promise<void> {
  if (message.type !== 'multipart/report') return;
  const [, status, original] = message.children;
  const kind = kindOf(status?.type ?? '');
  const messageId =
    kind &&
    (idIn(fieldsOf(status), 'original-message-id') ??
      idIn(fieldsOf(original), 'message-id') ??
      idIn(message.headers, 'in-reply-to'));
  if (!kind || !messageId) return;

  const { sql, accountId } = writer;
  const [found] = await sql<{ queueId: string; submissionId: number; details: MessageDetails }[]>`
    select queue_id, submission_id, details from outbox_messages
    where account_id + 0 = ${accountId} and submission_id is not null
      and details ->> 'messageId' = ${storableText(messageId)}
    order by submission_id desc limit 1`;
  const submission = found?.details.submission;
  const known = submission?.[kind] ?? [];
  if (!found || !submission || known.length >= MAX_REPORTS) return;

  submission[kind] = [...known, emailKey];
  await sql`
    update outbox_messages set details = ${JSON.stringify(found.details)}::text::json
    where account_id = ${accountId} and queue_id = ${found.queueId}`;
  writer.record('EmailSubmission', found.submissionId, 'updated');
}

function kindOf(type: string): 'dsnKeys' | 'mdnKeys' | undefined {
  if (/^message\/(global-)?delivery-status$/.test(type)) return 'dsnKeys';
  return /^message\/(global-)?disposition-notification$/.test(type) ? 'mdnKeys' : undefined;
}

function fieldsOf(part: Part | undefined): Header[] {
  return part ? parseHeaders(decodeBodyUpTo(part, Math.min(part.end, part.bodyStart + MAX_HEADER_BYTES))) : [];
}

function idIn(headers: Header[], key: string): string | undefined {
  return asMessageIds(lastHeader(headers, key)?.value ?? '')?.[0];
}
