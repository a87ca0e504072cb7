import { placeOf } from '@postern/blobs';
import { errorCode } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import type { Email } from './model.ts';
import { rowsWith } from './rows-with.ts';

export type EmailContent = Pick<Email, 'key' | 'prefix' | 'blob' | 'place'>;

/** Where the bytes of each email are. Those that do not exist are left out. */
export function findContents(reader: AccountReader, keys: number[]): Promise<EmailContent[]> {
  return reader.followUnless(
    (found) => found.length === keys.length,
    () => reader.sql<EmailContent[]>`
    select key, prefix, encode(blob, 'hex') as blob, ${placeOf(reader.sql, reader.sql`emails.blob`)} as place
    from ${rowsWith(reader.sql, 'emails', reader.accountId, keys)}`,
  );
}

/** Whole messages by key, without those that are destroyed before or meanwhile. The caller bounds their total size. */
export async function readContents(reader: AccountReader, keys: number[]): Promise<Map<number, Buffer>> {
  const messages = await readSurvivors(reader, await findContents(reader, keys));
  return new Map(messages.map(([{ key }, raw]) => [key, raw]));
}

/** Each email with its whole message, without those that are destroyed meanwhile. */
export async function readSurvivors<T extends EmailContent>(
  reader: AccountReader,
  emails: T[],
  read = (some: T[]) => reader.readMessages(some),
): Promise<[T, Buffer][]> {
  try {
    const messages = await read(emails);
    return emails.map((email, index) => [email, messages[index] ?? Buffer.alloc(0)]);
  } catch (error) {
    if (errorCode(error) !== 'missingBlob') throw error;
    const found = await findContents(
      reader,
      emails.map(({ key }) => key),
    );
    const living = new Set(found.map(({ key }) => key));
    const survivors = emails.filter(({ key }) => living.has(key));
    if (survivors.length === emails.length) throw error;
    return readSurvivors(reader, survivors, read);
  }
}
