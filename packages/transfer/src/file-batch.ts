import type { ArchivedMessage, Skipped } from '@postern/archive';
import {
  type AccountWriter,
  type EmailState,
  type HeldMessages,
  isKeyword,
  LIMITS,
  type PreparedEmail,
  Refusal,
} from '@postern/mailstore';
import type { FolderMap } from './folder-map.ts';

export interface Prepared {
  message: ArchivedMessage;
  email: PreparedEmail;
}

export interface Filed {
  added: number;
  alreadyHere: number;
  skipped: Skipped[];
  /** The batch was cut short by the quota. */
  isFull: boolean;
}

export interface Destination {
  writer: AccountWriter;
  folders: FolderMap;
  held: HeldMessages;
  quotaBytes: number;
}

/** Adds the messages that the account lacks. One that it has gains the folders that it is not yet in. */
export async function fileBatch(destination: Destination, batch: Prepared[]): Promise<Filed> {
  const { writer, held, quotaBytes } = destination;
  const keys = await held.find(
    writer,
    batch.map(({ message, email }) => ({ ...message, hash: email.blob.hash })),
  );
  await writer.loadEmails([...keys.values()]);

  const filed: Filed = { added: 0, alreadyHere: 0, skipped: [], isFull: false };
  for (const { message, email } of batch) {
    const key = keys.get(email.blob.hash);
    const [existing] = key === undefined ? [] : await writer.loadEmails([key]);
    if (!existing && writer.state.usedBytes + email.size > quotaBytes) return { ...filed, isFull: true };
    try {
      keys.set(email.blob.hash, (await fileMessage(destination, { message, email }, existing)).key);
      filed[existing ? 'alreadyHere' : 'added']++;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      filed.skipped.push({ place: message.place, reason: error.message });
    }
  }
  return filed;
}

async function fileMessage(
  { writer, folders }: Destination,
  { message, email }: Prepared,
  existing: EmailState | undefined,
): Promise<EmailState> {
  const heldIds = existing?.memberships.map(({ mailboxId }) => mailboxId) ?? [];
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
