import { isDeepStrictEqual } from 'node:util';
import { verifyBlobs } from '@postern/blobs';
import { scan, type Sql } from '@postern/platform';
import { AccountReader } from './account-reader.ts';
import { accountTables, blobsHeldIn } from './account-tables.ts';
import { type Recount, recount, TOTAL_NAMES } from './recount.ts';
import type { Shards } from './shards.ts';
import { newestByMailbox, type StoredMembers, unpackMembers } from './thread-members.ts';

export interface Fault {
  accountId?: number;
  problem: string;
}

/** Checks all that is derived against the emails, on one snapshot, so mail may flow meanwhile. */
export function verifyShard(shards: Shards, shard: number): Promise<Fault[]> {
  const shelf = shards.shelf(shard);
  return scan(shelf.database, async (sql) => {
    const faults: Fault[] = [];
    const accounts = await sql<{ accountId: number }[]>`select account_id from mail_accounts order by account_id`;
    for (const { accountId } of accounts) {
      for await (const problem of verifyAccount(new AccountReader(shards, { id: accountId, shard }, sql)))
        faults.push({ accountId, problem });
    }
    const holders = blobsHeldIn(sql, await accountTables(sql));
    return [...faults, ...(await verifyBlobs(shelf, sql, holders)).map((problem) => ({ problem }))];
  });
}

async function* verifyAccount(reader: AccountReader): AsyncGenerator<string> {
  const { sql, accountId } = reader;
  const [state, mailboxes] = await Promise.all([reader.state(), reader.mailboxes()]);
  const expected = await recount(sql, accountId, mailboxes);

  if (state.usedBytes !== expected.usedBytes)
    yield `The quota counts ${state.usedBytes} bytes, and the emails have ${expected.usedBytes}.`;
  for (const mailbox of mailboxes) {
    for (const name of TOTAL_NAMES) {
      const right = expected.totals.get(mailbox.id)?.[name];
      if (mailbox[name] !== right)
        yield `Mailbox ${JSON.stringify(mailbox.name)} has ${name} ${mailbox[name]}, and should have ${right}.`;
    }
  }
  yield* verifyThreads(sql, accountId, expected);
  yield* verifyMemberships(sql, accountId, expected);

  const [history] = await sql<{ count: number }[]>`
    select coalesce(sum(size), 0) as count from history where account_id = ${accountId} and id > ${state.historyFloor}`;
  if (history?.count !== state.historyId - state.historyFloor) yield 'The history has a gap.';
}

async function* verifyThreads(sql: Sql, accountId: number, { threads }: Recount): AsyncGenerator<string> {
  const rows = await sql<(StoredMembers & { id: number })[]>`
    select id, email_keys, members from threads where account_id = ${accountId}`;
  const stored = new Map(rows.map((row) => [row.id, unpackMembers(row)]));
  for (const id of new Set([...stored.keys(), ...threads.keys()])) {
    if (!isDeepStrictEqual(stored.get(id), threads.get(id))) yield `Thread ${id} does not match its emails.`;
  }
}

async function* verifyMemberships(sql: Sql, accountId: number, { threads }: Recount): AsyncGenerator<string> {
  const describe = (key: unknown, mailboxId: unknown, threadId: unknown, isNewest: unknown) =>
    `email ${String(key)} of thread ${String(threadId)} in mailbox ${String(mailboxId)}${isNewest ? ', as its newest' : ''}`;
  const expected = new Set<string>();
  for (const [threadId, members] of threads) {
    const newest = newestByMailbox(members);
    for (const member of members) {
      for (const id of member.mailboxIds) expected.add(describe(member.key, id, threadId, newest.get(id) === member));
    }
  }
  const rows = await sql`
    select email_key, mailbox_id, thread_id, is_newest from memberships where account_id = ${accountId}`;
  for (const row of rows) {
    const found = describe(row.emailKey, row.mailboxId, row.threadId, row.isNewest);
    if (!expected.delete(found)) yield `The mailbox index wrongly lists ${found}.`;
  }
  for (const absent of expected) yield `The mailbox index lacks ${absent}.`;
}
