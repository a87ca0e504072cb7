/** Brings rows into ledgers. Each function serves many accounts with one query, and skips what is already there. */
import type { Fragment, Query, Sql } from '@postern/platform';
import { type EmailState, Ledger, type LockedAccount } from './ledger.ts';
import type { Mailbox } from './model.ts';
import type { PreparedEmail } from './prepare-emails.ts';
import { listOf, rowsWith } from './rows-with.ts';
import { type StoredMembers, unpackMembers } from './thread-members.ts';

export interface Expected {
  accountId: number;
  email: PreparedEmail;
}

type Wanted = [ledger: Ledger, id: number];

type StoredPlace = [mailboxId: number, uid: number, isDeleted: number, enteredAt: number, modseq: number];
type StoredEmail = [
  key: number,
  threadId: number,
  receivedAt: number,
  size: number,
  blob: string,
  keywords: string[],
  places: StoredPlace[],
];
type StoredThread = [id: number, emailKeys: number[], members: StoredMembers['members']];

/** Some emails and their threads, as tuples, which cost both sides far less than rows or objects. Null for none. */
interface Stored {
  emails: StoredEmail[] | null;
  threads: StoredThread[] | null;
}

const EMAILS_PER_STATEMENT = 2000;

/**
 * Locks the accounts, in one order so that writers cannot deadlock. An account that does not exist is left out. `keys`
 * are emails of the first one, which are loaded in the same round trip.
 */
export async function lockLedgers(sql: Sql, accountIds: number[], keys: number[] = []): Promise<Map<number, Ledger>> {
  const [firstId = 0] = accountIds;
  // Each statement has its own snapshot, so those after the first see what the lock's last holder wrote.
  const [accounts, mailboxes, ...stored] = await sql.batch([
    sql<LockedAccount[]>`
      select * from mail_accounts where account_id = any(${listOf(sql, accountIds)}) order by account_id for update`,
    sql<(Mailbox & { accountId: number })[]>`
      select * from mailboxes where account_id = any(${listOf(sql, accountIds)})`,
    ...selectStored(sql, firstId, keys),
  ]);
  const byAccount = Map.groupBy(mailboxes, ({ accountId }) => accountId);
  const ledgers = new Map(
    accounts.map((account) => [account.accountId, new Ledger(account, byAccount.get(account.accountId) ?? [])]),
  );
  const first = ledgers.get(firstId);
  if (first) addStored(first, keys, stored.flat());
  return ledgers;
}

/** Loads emails, and their threads. */
export async function loadEmails(sql: Sql, ledger: Ledger, keys: number[]): Promise<void> {
  const missing = [...new Set(keys)].filter((key) => !ledger.emails.has(key));
  if (missing.length === 0) return;
  const stored = await sql.batch(selectStored(sql, ledger.account.accountId, missing));
  addStored(ledger, missing, stored.flat());
}

function selectStored(sql: Sql, accountId: number, keys: number[]): Query<Stored>[] {
  return Array.from({ length: Math.ceil(keys.length / EMAILS_PER_STATEMENT) }, (_, index) => {
    const some = keys.slice(index * EMAILS_PER_STATEMENT, (index + 1) * EMAILS_PER_STATEMENT);
    return sql<Stored[]>`
      with found as (
        select thread_id, json_build_array(key, thread_id, received_at, size, encode(blob, 'hex'), keywords, array(
          select array[mailbox_id, uid, is_deleted::int, entered_at, greatest(modseq, modseq_floor::bigint)]
          from unnest(emails.mailbox_ids) as mailbox (id)
          cross join lateral (
            select * from memberships_by_date
            where account_id = emails.account_id and mailbox_id = mailbox.id
              and received_at = emails.received_at and email_key = emails.key
            limit 1
          ) membership
        )) as email
        from ${rowsWith(sql, 'emails', accountId, some)}
      )
      select (select json_agg(email) from found) as emails, (
        select json_agg(json_build_array(id, email_keys, members))
        from ${rowsWith(sql, 'threads', accountId, sql`array(select distinct thread_id from found)`)}
      ) as threads`;
  });
}

function addStored(ledger: Ledger, keys: number[], stored: Stored[]): void {
  for (const key of keys) ledger.emails.set(key, { stored: null, current: null });
  for (const email of stored.flatMap(({ emails }) => emails ?? []).map(unpackEmail)) {
    ledger.emails.set(email.key, { stored: email, current: email });
  }
  for (const [id, emailKeys, packed] of stored.flatMap(({ threads }) => threads ?? [])) {
    if (ledger.threads.has(id)) continue;
    const members = unpackMembers({ emailKeys, members: packed });
    ledger.threads.set(id, { stored: members, current: members });
  }
}

function unpackEmail([key, threadId, receivedAt, size, blob, keywords, places]: StoredEmail): EmailState {
  const memberships = places.map(([mailboxId, uid, isDeleted, enteredAt, modseq]) => {
    return { mailboxId, uid, isDeleted: isDeleted === 1, enteredAt, modseq };
  });
  return { key, threadId, receivedAt, size, blob, keywords, memberships };
}

/** Loads at once the threads that emails will join when they are added. */
export function loadExpected(sql: Sql, ledgers: Map<number, Ledger>, expected: Expected[]): Promise<void> {
  const links = expected.flatMap(({ accountId, email }) => {
    const ledger = ledgers.get(accountId);
    return ledger ? email.links.map((link): Wanted => [ledger, link]) : [];
  });
  return loadLinks(sql, links);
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
