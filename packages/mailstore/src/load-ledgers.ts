/** Brings rows into ledgers. Each function serves many accounts with one query, and skips what is already there. */
import type { Fragment, Sql } from '@postern/platform';
import { type EmailState, Ledger, type LockedAccount } from './ledger.ts';
import type { Mailbox } from './model.ts';
import { rowsWith } from './rows-with.ts';
import { type StoredMembers, unpackMembers } from './thread-members.ts';

export type Wanted = [ledger: Ledger, id: number];

/** Locks the accounts, in one order so that writers cannot deadlock. An account that does not exist is left out. */
export async function lockLedgers(sql: Sql, accountIds: number[]): Promise<Map<number, Ledger>> {
  const [accounts, mailboxes] = await Promise.all([
    sql<
      LockedAccount[]
    >`select * from mail_accounts where account_id = any(${accountIds}::bigint[]) order by account_id for update`,
    sql<(Mailbox & { accountId: number })[]>`select * from mailboxes where account_id = any(${accountIds}::bigint[])`,
  ]);
  const byAccount = Map.groupBy(mailboxes, ({ accountId }) => accountId);
  return new Map(
    accounts.map((account) => [account.accountId, new Ledger(account, byAccount.get(account.accountId) ?? [])]),
  );
}

/** Loads emails, and their threads. */
export async function loadEmails(sql: Sql, ledger: Ledger, keys: number[]): Promise<void> {
  const missing = [...new Set(keys)].filter((key) => !ledger.emails.has(key));
  if (missing.length === 0) return;
  const stored = await readStored(sql, ledger.account.accountId, missing);
  for (const key of missing) ledger.emails.set(key, { stored: null, current: null });
  addStored(ledger, stored);
}

/** Needs no ledger, so it can be sent straight behind the lock. */
export async function readStored(sql: Sql, accountId: number, keys: number[]) {
  if (keys.length === 0) return { emails: [], threads: [] };
  const emailRows = rowsWith(sql, 'emails', accountId, keys);
  const [emails, threads] = await Promise.all([
    sql<EmailState[]>`
    select key, thread_id, received_at, size, encode(blob, 'hex') as blob, keywords, (
      select json_agg(json_build_object(
        'mailboxId', mailbox_id, 'uid', uid, 'isDeleted', is_deleted, 'enteredAt', entered_at, 'modseq', modseq))
      from unnest(emails.mailbox_ids) as mailbox (id)
      cross join lateral (
        select * from memberships_by_date
        where account_id = emails.account_id and mailbox_id = mailbox.id
          and received_at = emails.received_at and email_key = emails.key
        limit 1
      ) membership
    ) as memberships
    from ${emailRows}`,
    sql<(StoredMembers & { id: number })[]>`
      select id, email_keys, members
      from ${rowsWith(sql, 'threads', accountId, sql`array(select distinct thread_id from ${emailRows})`)}`,
  ]);
  return { emails, threads };
}

export function addStored(ledger: Ledger, { emails, threads }: Awaited<ReturnType<typeof readStored>>): void {
  for (const email of emails) ledger.emails.set(email.key, { stored: email, current: email });
  for (const thread of threads.filter(({ id }) => !ledger.threads.has(id))) {
    const members = unpackMembers(thread);
    ledger.threads.set(thread.id, { stored: members, current: members });
  }
}

/** Loads the threads that links point to. */
export async function loadLinks(sql: Sql, wanted: Wanted[]): Promise<void> {
  const missing = wanted.filter(([ledger, link]) => !ledger.links.has(link));
  if (missing.length === 0) return;
  const rows = await sql<{ position: number; threadId: number }[]>`
    select position, thread_id
    from ${pairs(sql, missing)}
    cross join lateral (select thread_id from thread_links where account_id = wanted.account_id and link = wanted.id limit 1) found`;
  const threadIds = new Map(rows.map(({ position, threadId }) => [position - 1, threadId]));
  const threads: Wanted[] = [];
  for (const [index, [ledger, link]] of missing.entries()) {
    const threadId = threadIds.get(index) ?? null;
    ledger.links.set(link, { stored: threadId, current: threadId });
    if (threadId !== null) threads.push([ledger, threadId]);
  }
  await loadThreads(sql, threads);
}

async function loadThreads(sql: Sql, wanted: Wanted[]): Promise<void> {
  const missing: Wanted[] = [];
  for (const [ledger, id] of wanted) {
    if (ledger.threads.has(id)) continue;
    ledger.threads.set(id, { stored: null, current: null });
    missing.push([ledger, id]);
  }
  if (missing.length === 0) return;
  const rows = await sql<(StoredMembers & { position: number; id: number })[]>`
    select position, threads.id, email_keys, members from ${pairs(sql, missing)} join threads using (account_id, id)`;
  for (const row of rows) {
    const members = unpackMembers(row);
    missing[row.position - 1]?.[0].threads.set(row.id, { stored: members, current: members });
  }
}

function pairs(sql: Sql, wanted: Wanted[]): Fragment {
  const accountIds = wanted.map(([ledger]) => ledger.account.accountId);
  const ids = wanted.map(([, id]) => id);
  return sql`unnest(${accountIds}::bigint[], ${ids}::bigint[]) with ordinality as wanted (account_id, id, position)`;
}
