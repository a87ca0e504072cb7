/** Carries out what the verdict and an account's filters decide for one message, within the delivery's transaction. */
import { type AccountWriter, type Filed, LIMITS, Refusal } from '@postern/mailstore';
import { parseHeaders } from '@postern/mime';
import { noteReport } from '@postern/outbox';
import { type Action, createPath, KEEP, mailboxFinder } from '@postern/sieve';
import { summarizeVerdict, verdictField, withoutVerdicts } from '@postern/spam';
import type { Arrival, Worker } from './arrival.ts';
import type { Judgement } from './judge.ts';
import { type Sending, sendingFor } from './send-for-filter.ts';

/** What has been decided so far. Notes are for the trace. */
interface Filing {
  writer: AccountWriter;
  usualMailboxId: number;
  mailboxIds: Set<number>;
  /** A redirect was declined, so there may be no copy anywhere else. */
  mustBeKept?: boolean;
  notes: string[];
}

/** `story` is what was done, in words. */
export async function fileEmail(
  worker: Worker,
  writer: AccountWriter,
  arrival: Arrival,
  judgement: Judgement,
): Promise<Filed & { story: string }> {
  const { envelope, recipient, message, email } = arrival;
  const usual = (judgement.isJunk ? writer.withRole('junk') : undefined) ?? writer.withRole('inbox');
  if (!usual) throw new Error(`Account ${writer.accountId} has no Inbox.`);
  const filing: Filing = { writer, usualMailboxId: usual.id, mailboxIds: new Set(), notes: [] };

  const prefix = `Delivered-To: ${recipient.address}\r\n${verdictField(judgement)}`; // RFC 9228
  const filters = await worker.filters.of(writer);
  const { actions, error } =
    filters?.script?.({
      message: { ...message, headers: [...parseHeaders(Buffer.from(prefix)), ...withoutVerdicts(message.headers)] },
      envelope: { from: envelope.from, to: recipient.address },
      findMailbox: mailboxFinder(writer.accountId, writer.mailboxes),
    }) ?? KEEP;
  if (error !== undefined) filing.notes.push(`the filter failed: ${error}`);

  const sending = filters && (await sendingFor(worker, writer, arrival, judgement, filing.notes));
  for (const action of actions) await carryOut(filing, action, arrival, sending);
  if (filing.mustBeKept && filing.mailboxIds.size === 0) filing.mailboxIds.add(usual.id);
  if (filters && mayBeAnswered(filing, actions)) await sending?.answerIfAway(filters.vacation);

  const mailboxIds = [...filing.mailboxIds];
  if (mailboxIds.length > 0) {
    const keywords = actions.flatMap((action) => ('keywords' in action ? action.keywords : []));
    if (judgement.isPromotion) keywords.unshift('$promotions');
    const { key } = await writer.addEmail(email, {
      mailboxIds,
      keywords: [...new Set(keywords)].slice(0, LIMITS.keywordsPerEmail),
      receivedAt: envelope.receivedAt,
      prefix,
    });
    await noteReport(writer, message, key);
  }
  const place = mailboxIds.map((id) => writer.mailboxes.get(id)?.name).join(', ') || 'Not kept';
  const verdict = judgement.reasons.length > 0 ? [summarizeVerdict(judgement)] : [];
  const isOnlyPassedOn = mailboxIds.length === 0 && actions.some(({ type }) => type === 'redirect');
  return { story: [place, ...filing.notes, ...verdict].join('; '), isOnlyPassedOn };
}

/** Whether the account's vacation response has a say, after its script. */
function mayBeAnswered({ writer, mailboxIds }: Filing, actions: Action[]): boolean {
  const junk = writer.withRole('junk');
  if (junk && mailboxIds.has(junk.id)) return false;
  return !actions.some(({ type }) => type === 'vacation' || type === 'reject' || type === 'discard');
}

/** An action that cannot be carried out keeps the message. */
async function carryOut(
  filing: Filing,
  action: Action,
  { envelope }: Arrival,
  sending: Sending | undefined,
): Promise<void> {
  const { writer, usualMailboxId, mailboxIds, notes } = filing;
  switch (action.type) {
    case 'keep':
      mailboxIds.add(usualMailboxId);
      break;
    case 'fileinto':
      // A rule for mail from the bank must not lend its folder to a forgery.
      mailboxIds.add(
        envelope.verdict.isQuarantined ? usualMailboxId : (action.mailboxId ?? createMailbox(filing, action.mailbox)),
      );
      break;
    case 'discard':
      notes.push('discarded by the filter');
      break;
    case 'redirect':
      if (!(await sending?.redirect(action.address))) filing.mustBeKept = true;
      break;
    case 'reject':
      if (!(await sending?.reject(action.reason))) mailboxIds.add(writer.withRole('junk')?.id ?? usualMailboxId);
      break;
    case 'vacation':
      await sending?.answer(action);
  }
}

function createMailbox({ writer, usualMailboxId, notes }: Filing, path: string): number {
  try {
    return createPath(writer, path);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notes.push(`the filter's mailbox cannot be made: ${error.message}`);
    return usualMailboxId;
  }
}
