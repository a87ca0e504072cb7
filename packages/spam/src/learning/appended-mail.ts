/**
 * Some IMAP clients move mail by uploading it to the other mailbox and deleting the first copy. Such an upload still has
 * the fields that delivery gave it, which tell it from imported mail, and say which message it is and how it was judged.
 */
import { type AccountWriter, noteJunkMove } from '@postern/mailstore';
import type { Header } from '@postern/mime';
import { shortHash } from '@postern/platform';
import { readVerdict, type Verdict } from '../verdict.ts';
import { lessonOn } from './personal-model.ts';

const OUR_HOP = /\sby \S+ \(Postern\) (?:with \w+ )?id (\w+);/;

/** Notes a move if delivered mail is uploaded to Junk or the Inbox, and was last known to be on the other side. */
export async function noteAppended(
  writer: AccountWriter,
  mailboxId: number,
  emailKey: number,
  headers: Header[],
): Promise<void> {
  const role = writer.mailboxes.get(mailboxId)?.role;
  const key = role === 'junk' || role === 'inbox' ? deliveryKey(headers) : undefined;
  if (key === undefined) return;
  const wasInJunk = (await lessonOn(writer, key)) ?? carriedVerdict(headers).isJunk;
  if (wasInJunk === (role === 'junk')) return;
  const { sql, accountId, state } = writer;
  await noteJunkMove(sql, { accountId, emailKey, historyId: state.historyId, wasInJunk });
}

/** The same for every copy of a delivered message, and negative, so that it is no email's key. */
export function deliveryKey(headers: Header[]): number | undefined {
  const queueId = OUR_HOP.exec(headers.find(({ key }) => key === 'received')?.value ?? '')?.[1];
  return queueId === undefined ? undefined : -1 - shortHash(queueId);
}

/** Ours stands right after Delivered-To, which is first. One that a sender wrote stands below our trace fields. */
export function carriedVerdict([first, second]: Header[]): Verdict {
  const isOurs = first?.key === 'delivered-to' && second !== undefined;
  return readVerdict({ prefix: isOurs ? `${second.name}:${second.value}\r\n` : '' });
}
