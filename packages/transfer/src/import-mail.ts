/**
 * Each batch is one object and one transaction, and what the account already has is never added again. An import that
 * was cut short is therefore resumed by running it again.
 */
import type { Archive, ArchivedMessage, Skipped } from '@postern/archive';
import {
  type AccountRef,
  type AccountWriter,
  HeldMessages,
  ImportRecord,
  type Mailstore,
  Refusal,
} from '@postern/mailstore';
import { parseMessage } from '@postern/mime';
import { formatSize, inBatches, PosternError, StoreUnavailable } from '@postern/platform';
import { type Filed, fileBatch, type Prepared } from './file-batch.ts';
import { FolderMap, keyOf } from './folder-map.ts';

const BATCH_LIMITS = { maxItems: 256, maxWeight: 4 << 20, weigh: ({ raw }: ArchivedMessage) => raw.length };

export interface ImportTally {
  total: number;
  added: number;
  alreadyHere: number;
  /** Brought by an earlier run, and no longer in the account. */
  deletedHere: number;
  skipped: number;
}

export interface ImportOptions {
  /** The path of a folder to put everything in. */
  under?: string[];
  /** Also brings back what the user has deleted or moved since an earlier run. */
  isAgain?: boolean | undefined;
  signal?: AbortSignal;
  onSkip?(skipped: Skipped): void;
  onProgress?(tally: ImportTally): void;
}

type Owner = AccountRef & { address: string; quotaBytes: number };

export async function importMail(
  mailstore: Mailstore,
  account: Owner,
  archive: Archive,
  options: ImportOptions = {},
): Promise<ImportTally> {
  const tally = { total: archive.count, added: 0, alreadyHere: 0, deletedHere: 0, skipped: 0 };
  const skip = (skipped: Skipped) => {
    tally.skipped++;
    options.onSkip?.(skipped);
  };
  const announced = new Map(archive.folders.map((folder) => [keyOf(folder), folder]));
  const foldersOf = (writer: AccountWriter) => new FolderMap(writer, announced, options.under ?? []);
  await mailstore.write(account, (writer) => makeFolders(foldersOf(writer), archive));
  const held = await HeldMessages.of(mailstore.reader(account));
  const record = await ImportRecord.of(mailstore.reader(account), [archive.name, ...(options.under ?? [])].join('\0'));
  const known = { held, record, isAgain: options.isAgain ?? false, quotaBytes: account.quotaBytes };

  async function prepare(messages: ArchivedMessage[]): Promise<Prepared[]> {
    const parsed = messages.map(({ raw }) => parseMessage(raw));
    const emails = await mailstore.prepare(account, parsed);
    return messages.flatMap((message, index) => (emails[index] ? { message, email: emails[index] } : []));
  }

  function write(batch: Prepared[]): Promise<Filed> {
    const work = async (_: unknown, writers: Map<number, AccountWriter>) => {
      const writer = writers.get(account.id);
      if (!writer) throw new PosternError('noSuchUser', `${account.address} was removed during the import.`);
      return fileBatch({ writer, folders: foldersOf(writer), ...known }, batch);
    };
    const expected = batch.map(({ email }) => ({ accountId: account.id, email }));
    return mailstore.outlastMove(account, () => mailstore.writeMany(account.shard, [account.id], work, expected));
  }

  async function commit(batch: Prepared[]): Promise<void> {
    const filed = await write(batch).catch(async (error: unknown) => {
      // The bytes were collected or destroyed between the two steps, and can be stored again.
      if (!(error instanceof StoreUnavailable)) throw error;
      return write(await prepare(batch.map(({ message }) => message)));
    });
    tally.added += filed.added;
    tally.alreadyHere += filed.alreadyHere;
    tally.deletedHere += filed.deletedHere;
    filed.skipped.forEach(skip);
    options.onProgress?.(tally);
    if (filed.isFull) throw overQuota(account, tally);
  }

  // One batch is parsed and stored while the database takes the one before.
  let previous: Prepared[] = [];
  for await (const messages of inBatches(messagesOf(archive, skip), BATCH_LIMITS)) {
    if (options.signal?.aborted) break;
    [, previous] = await Promise.all([previous.length > 0 && commit(previous), prepare(messages)]);
  }
  if (previous.length > 0) await commit(previous);
  return tally;
}

/** Empty folders too. One that is refused is reported with its messages, if it has any. */
function makeFolders(map: FolderMap, { folders }: Archive): void {
  for (const folder of folders.toSorted((a, b) => Number(!a.role) - Number(!b.role))) {
    try {
      map.idOf(folder);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

async function* messagesOf(archive: Archive, skip: (skipped: Skipped) => void): AsyncGenerator<ArchivedMessage> {
  for await (const item of archive.read()) {
    if ('reason' in item) skip(item);
    else yield item;
  }
}

function overQuota({ address, quotaBytes }: Owner, { added }: ImportTally): PosternError {
  return new PosternError(
    'overQuota',
    `${address} reached its quota of ${formatSize(quotaBytes)} after ${added} messages. Raise it with ` +
      `\`postern user set ${address} --quota SIZE\`, and run the import again.`,
  );
}
