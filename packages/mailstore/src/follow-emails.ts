/** For keeping a derived copy of an account's emails, such as a search index. Keys rise in the order of commits. */
import type { BlobShelf } from '@postern/blobs';
import { scan } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import { entriesAfter } from './history-runs.ts';
import type { Email } from './model.ts';

export type StoredEmail = Pick<Email, 'key' | 'threadId' | 'receivedAt' | 'size' | 'blob' | 'prefix'>;

export interface Departures {
  /** The present thread of each email; null for one that is destroyed. */
  departures: [key: number, threadId: number | null][];
  /** The history has expired, so the list is of every email that exists instead. */
  isCensus: boolean;
}

/** In the order of keys. */
export async function listEmailsAfter(reader: AccountReader, key: number, limit: number): Promise<StoredEmail[]> {
  // The limit is hidden from the planner, which would sort the whole account if it took it to be smaller.
  return reader.sql<StoredEmail[]>`
    select key, thread_id, received_at, size, encode(blob, 'hex') as blob, prefix from emails
    where account_id = ${reader.accountId} and key > ${key}
    order by key limit (select ${limit}::bigint)`;
}

export async function countEmailsAfter({ sql, accountId }: AccountReader, key: number): Promise<number> {
  const [row] = await sql<{ count: number }[]>`
    select count(*) from emails where account_id = ${accountId} and key > ${key}`;
  return row?.count ?? 0;
}

/** The emails that were destroyed, or moved by a merge of threads, after a history entry. */
export async function listDepartures({ sql, accountId }: AccountReader, historyId: number): Promise<Departures> {
  const [row] = await sql<Departures[]>`
    select history_floor > ${historyId} as is_census, to_json(case
      when history_floor > ${historyId} then array(
        select json_build_array(key, thread_id) from emails where account_id = ${accountId}
      )
      else array(
        select json_build_array(
          object_id,
          (select thread_id from emails where account_id = ${accountId} and key = object_id)
        )
        from ${entriesAfter({ sql, accountId }, historyId)}
        where type = 'Email' and action = 'destroyed'
      )
    end) as departures
    from mail_accounts where account_id = ${accountId}`;
  return row ?? { departures: [], isCensus: true };
}

/** The accounts of a shard that have, or once had, an email. */
export async function listAccountsWithMail({ database }: BlobShelf): Promise<number[]> {
  const rows = await scan(
    database,
    (sql) => sql<{ accountId: number }[]>`select account_id from mail_accounts where states -> 'Thread' is not null`,
  );
  return rows.map(({ accountId }) => accountId);
}
