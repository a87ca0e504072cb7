import type { ArchivedMessage, Skipped } from '@postern/archive';
import {
  type AccountWriter,
  type EmailState,
  type HeldMessages,
  type ImportRecord,
  isKeyword,
  LIMITS,
  mailboxIdsOf,
  markOfFiling,
  type PreparedEmail,
  Refusal,
} from '@postern/mailstore';
import { type FolderMap, keyOf } from './folder-map.ts';

export interface Prepared {
  message: ArchivedMessage;
  email: PreparedEmail;
}

export interface Filed {
  added: number;
  alreadyHere: number;
  deletedHere: number;
  skipped: Skipped[];
  /** The batch was cut short by the quota. */
  isFull: boolean;
}

export interface Destination {
  writer: AccountWriter;
  folders: FolderMap;
  held: HeldMessages;
  record: ImportRecord;
  /** Whether to bring what an earlier run has brought. */
  isAgain: boolean;
  quotaBytes: number;
}

/**
 * Adds the messages that the account lacks, and one that it has gains the folders that it is not yet in; but neither if an
 * earlier run did so, since the user has then deleted or moved it.
 */
export async function fileBatch(destination: Destination, batch: Prepared[]): Promise<Filed> {
  const { writer, held, record, isAgain, quotaBytes } = destination;
  const keys = await held.find(
    writer,
    batch.map(({ message, email }) => ({ ...message, hash: email.blob.hash })),
  );
  await writer.loadEmails([...keys.values()]);

  const filed: Filed = { added: 0, alreadyHere: 0, deletedHere: 0, skipped: [], isFull: false };
  const marks: bigint[] = [];
  for (const { message, email } of batch) {
    const { hash } = email.blob;
    const wasBrought = (folder?: string) => !isAgain && record.has(markOfFiling(hash, folder));
    const key = keys.get(hash);
    const [existing] = key === undefined ? [] : await writer.loadEmails([key]);
    if (!existing && wasBrought()) {
      filed.deletedHere++;
      continue;
    }
    filed.isFull = !existing && writer.state.usedBytes + email.size > quotaBytes;
    if (filed.isFull) break;
    const folders = message.folders.filter((folder) => !wasBrought(keyOf(folder)));
    try {
      keys.set(hash, (await fileMessage(destination, { message: { ...message, folders }, email }, existing)).key);
      marks.push(markOfFiling(hash), ...folders.map((folder) => markOfFiling(hash, keyOf(folder))));
      filed[existing ? 'alreadyHere' : 'added']++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      filed.skipped.push({ place: message.place, reason: error.message });
    }
  }
  await record.add(writer, marks);
  return filed;
}

async function fileMessage(
  { writer, folders }: Destination,
  { message, email }: Prepared,
  existing: EmailState | undefined,
): Promise<EmailState> {
  const heldIds = existing ? mailboxIdsOf(existing) : [];
  const places = message.folders
    .filter(({ isLastResort }) => !(existing && isLastResort))
    .map((folder) => ({ mailboxId: folders.idOf(folder), isDeleted: folder.isDeleted ?? false }))
    .filter(({ mailboxId }) => !heldIds.includes(mailboxId));
  if (existing && places.length === 0) return existing;

  const mailboxIds = [...heldIds, ...places.map(({ mailboxId }) => mailboxId)];
  const allKeywords = new Set([...(existing?.keywords ?? []), ...message.keywords.map(asKeyword)]);
  const keywords = [...allKeywords].slice(0, LIMITS.keywordsPerEmail);
  const state = existing
    ? writer.updateEmail(existing, { mailboxIds, keywords })
    : await writer.addEmail(email, { mailboxIds, keywords, receivedAt: message.receivedAt });
  for (const deleted of places) if (deleted.isDeleted) writer.updateEmail(state, { deleted });
  return state;
}

/** Other servers allow more in a keyword than RFC 8621 does. The rest is written as =c3=bc. */
function asKeyword(text: string): string {
  if (isKeyword(text)) return text;
  const escape = (character: string) => Buffer.from(character).toString('hex').replace(/../g, '=$&');
  return text.replace(/./gsu, (character) => (isKeyword(character) ? character : escape(character))).slice(0, 255);
}
