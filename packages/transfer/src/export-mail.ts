import type { ArchiveWriter, Folder } from '@postern/archive';
import { type AccountReader, type Email, listAccount, type Mailbox, readInBatches } from '@postern/mailstore';

const PAGE_EMAILS = 500;

interface ExportOptions {
  open(folders: Folder[]): Promise<ArchiveWriter>;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

/**
 * Writes every message of an account, oldest first, and returns how many. With a reader of one snapshot, mail that
 * moves meanwhile is written once; what is destroyed meanwhile is left out.
 */
export async function exportMail(reader: AccountReader, options: ExportOptions): Promise<number> {
  const folders = foldersOf(await reader.mailboxes());
  const { keys, deletedIn } = await listAccount(reader);
  const filingsOf = ({ key, mailboxIds }: Email) =>
    mailboxIds.flatMap((id) => {
      const { path, role } = folders.get(id) ?? {};
      return path ? { path, role, ...(deletedIn.get(key)?.includes(id) && { isDeleted: true }) } : [];
    });

  await using writer = await options.open([...folders.values()]);
  let count = 0;
  for (let start = 0; start < keys.length; start += PAGE_EMAILS) {
    options.signal?.throwIfAborted();
    const emails = await reader.emails(keys.slice(start, start + PAGE_EMAILS));
    emails.sort((a, b) => a.receivedAt - b.receivedAt || a.key - b.key);
    await readInBatches(reader, emails, (email, raw) => {
      writer.add({ raw, receivedAt: email.receivedAt, keywords: email.keywords, folders: filingsOf(email) });
      count++;
    });
    options.onProgress?.(count, keys.length);
  }
  await writer.finish();
  return count;
}

function foldersOf(mailboxes: Mailbox[]): Map<number, Folder> {
  const byId = new Map(mailboxes.map((mailbox) => [mailbox.id, mailbox]));
  const pathOf = (id: number | null): string[] => {
    const mailbox = byId.get(id ?? -1);
    return mailbox ? [...pathOf(mailbox.parentId), mailbox.name] : [];
  };
  return new Map(
    mailboxes.map(({ id, role, sortOrder, isSubscribed, color }) => [
      id,
      { path: pathOf(id), role, sortOrder, isSubscribed, color },
    ]),
  );
}
