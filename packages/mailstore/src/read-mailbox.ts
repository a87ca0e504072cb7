/** A mailbox by UID and modseq, as IMAP sees it. Each function is one statement, and so sees one moment. */
import type { Fragment } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import { entriesAfter } from './history-runs.ts';
import type { Mailbox } from './model.ts';
import { rowsWith } from './rows-with.ts';

export type EntryRow = [
  uid: number,
  key: number,
  threadId: number,
  modseq: number,
  size: number,
  receivedAt: number,
  isDeleted: boolean,
  spacedKeywords: string,
];

export interface MailboxReading {
  epoch: string;
  historyId: number;
  uidValidity: number;
  uidNext: number;
  modseq: number;
  recentUid: number;
  /** In order of UID; null if there are none. */
  rows: EntryRow[] | null;
}

export interface MailboxChanges extends MailboxReading {
  /** False if the history is gone, or is too long to be worth reading. */
  isComplete: boolean;
  leftUids: number[] | null;
}

const MAX_VANISHED_HISTORY = 100_000;

/** Undefined if there is no such mailbox. */
export async function readMailbox({ sql, accountId }: AccountReader, id: number): Promise<MailboxReading | undefined> {
  const [reading] = await sql<MailboxReading[]>`
    select epoch, history_id, uid_validity, uid_next, modseq, coalesce(recent_uid, 1) as recent_uid, (
      select ${entryRows(sql)} from memberships m
      cross join lateral (
        select key, size, keywords, modseq_floor from emails where account_id = m.account_id and key = m.email_key limit 1
      ) e
      where m.account_id = ${accountId} and m.mailbox_id = ${id}
    ) as rows
    from mailboxes join mail_accounts using (account_id) where account_id = ${accountId} and id = ${id}`;
  return reading;
}

/** The entries that up to `maxHistory` changes after `since` have touched, and the UIDs that have left. */
export async function readMailboxChanges(
  reader: AccountReader,
  id: number,
  since: number,
  maxHistory: number,
): Promise<MailboxChanges | undefined> {
  const { sql, accountId } = reader;
  const isComplete = sql`(modseq <= ${since} or (${since} >= history_floor and modseq - ${since} <= ${maxHistory}))`;
  const changedKeys = sql`array(
    select distinct object_id from ${entriesAfter(reader, since, sql`mailboxes.modseq`)} where type = 'Email')`;
  const [changes] = await sql<MailboxChanges[]>`
    select epoch, history_id, uid_validity, uid_next, modseq, coalesce(recent_uid, 1) as recent_uid,
      ${isComplete} as is_complete,
      case when modseq > ${since} and ${isComplete} then ${leftUids(reader, id, since)} end as left_uids,
      case when modseq > ${since} and ${isComplete} then (
        select ${entryRows(sql)} from (select emails.* from ${rowsWith(sql, 'emails', accountId, changedKeys)}) e
        cross join lateral (
          select * from memberships_by_date
          where account_id = e.account_id and mailbox_id = ${id} and received_at = e.received_at and email_key = e.key
          limit 1
        ) m
      ) end as rows
    from mailboxes join mail_accounts using (account_id) where account_id = ${accountId} and id = ${id}`;
  return changes;
}

/** The UIDs that have left since a modseq, or null if the history no longer tells. */
export async function readVanished(reader: AccountReader, id: number, since: number): Promise<number[] | null> {
  const { sql, accountId } = reader;
  const [row] = await sql<{ uids: number[] | null }[]>`
    select ${leftUids(reader, id, since)} as uids
    from mailboxes join mail_accounts using (account_id)
    where account_id = ${accountId} and id = ${id}
      and (modseq <= ${since} or (${since} >= history_floor and modseq - ${since} <= ${MAX_VANISHED_HISTORY}))`;
  return row ? (row.uids ?? []) : null;
}

/** The Inbox and every mailbox with one of these names: enough to follow a path without reading the whole tree. */
export function mailboxesNamed(reader: AccountReader, names: string[]): Promise<Mailbox[]> {
  return reader.follow(
    () => reader.sql<Mailbox[]>`
    select * from mailboxes where account_id = ${reader.accountId} and (role = 'inbox' or name = any(${names}::text[]))`,
  );
}

function entryRows(sql: AccountReader['sql']): Fragment {
  return sql`json_agg(json_build_array(
    m.uid, e.key, m.thread_id, greatest(m.modseq, e.modseq_floor::bigint), e.size, m.received_at, m.is_deleted,
    array_to_string(e.keywords, ' ')
  ) order by m.uid)`;
}

function leftUids(reader: AccountReader, id: number, since: number): Fragment {
  const { sql } = reader;
  return sql`(
    select json_agg(place -> 1)
    from ${entriesAfter(reader, since, sql`mailboxes.modseq`)}, json_array_elements(detail -> 'left') place
    where (place ->> 0)::bigint = ${id})`;
}
