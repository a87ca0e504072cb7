/** Carries out what an account's filters decide for one message, within the delivery's transaction. */
import { type AccountWriter, LIMITS, type PreparedEmail, Refusal } from '@postern/mailstore';
import type { Part } from '@postern/mime';
import type { Envelope, Recipient } from '@postern/queue';
import { type Action, createPath, type Filters, KEEP, mailboxFinder } from '@postern/sieve';

/** One account's copy of a message. */
export interface Arrival {
  envelope: Envelope;
  recipient: Recipient;
  message: Part;
  email: PreparedEmail;
}

/** Resolves with what was done, in words for the trace. */
export async function fileEmail(
  writer: AccountWriter,
  arrival: Arrival,
  filters: Filters | undefined,
): Promise<string> {
  const { envelope, recipient, message, email } = arrival;
  const { actions, error } =
    filters?.script?.({
      message,
      envelope: { from: envelope.from, to: recipient.address },
      findMailbox: mailboxFinder(writer.accountId, writer.mailboxes),
    }) ?? KEEP;
  const notes = error === undefined ? [] : [`the filter failed: ${error}`];

  const usual = (envelope.verdict.isQuarantined ? writer.withRole('junk') : undefined) ?? writer.withRole('inbox');
  if (!usual) throw new Error(`Account ${writer.accountId} has no Inbox.`);
  const mailboxIdOf = (action: Action): number[] => {
    if (action.type !== 'fileinto') return action.type === 'discard' || action.type === 'vacation' ? [] : [usual.id];
    try {
      return [action.mailboxId ?? createPath(writer, action.mailbox)];
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      notes.push(`the filter's mailbox cannot be made: ${refusal.message}`);
      return [usual.id];
    }
  };
  const mailboxIds = [...new Set(actions.flatMap(mailboxIdOf))];
  if (mailboxIds.length === 0) return 'Discarded by the filter';

  const keywords = actions.flatMap((action) => ('keywords' in action ? action.keywords : []));
  await writer.addEmail(email, {
    mailboxIds,
    keywords: [...new Set(keywords)].slice(0, LIMITS.keywordsPerEmail),
    receivedAt: envelope.receivedAt,
    prefix: `Delivered-To: ${recipient.address}\r\n`, // RFC 9228
  });
  return [mailboxIds.map((id) => writer.mailboxes.get(id)?.name).join(', '), ...notes].join('; ');
}
