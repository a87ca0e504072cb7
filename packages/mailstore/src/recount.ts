/** Counts worked out afresh from the emails, to check or replace those that are kept by difference. */
import type { Sql } from '@postern/platform';
import type { Ledger } from './ledger.ts';
import { COUNT_NAMES, type Counts, isUnread, type Mailbox } from './model.ts';
import { countThread, type Member } from './thread-members.ts';

export type Totals = Counts & { totalBytes: number; unseenEmails: number };
export const TOTAL_NAMES = [...COUNT_NAMES, 'totalBytes', 'unseenEmails'] as const;
export const NO_TOTALS: Totals = {
  totalEmails: 0,
  unreadEmails: 0,
  totalThreads: 0,
  unreadThreads: 0,
  totalBytes: 0,
  unseenEmails: 0,
};

export interface Recount {
  usedBytes: number;
  /** For every mailbox. */
  totals: Map<number, Totals>;
  /** Oldest first. */
  threads: Map<number, Member[]>;
}

interface Row {
  key: number;
  threadId: number;
  receivedAt: number;
  size: number;
  keywords: string[];
  mailboxIds: number[];
}

export async function recount(sql: Sql, accountId: number, mailboxes: Mailbox[]): Promise<Recount> {
  const result: Recount = {
    usedBytes: 0,
    totals: new Map(mailboxes.map(({ id }) => [id, { ...NO_TOTALS }])),
    threads: new Map(),
  };
  const rows = sql<Row[]>`
    select key, thread_id, received_at, size, keywords, mailbox_ids from emails
    where account_id = ${accountId} order by received_at, key`;
  await rows.forEach(({ key, threadId, receivedAt, size, keywords, mailboxIds }) => {
    result.threads.getOrInsert(threadId, []).push({ key, receivedAt, isUnread: isUnread(keywords), mailboxIds });
    result.usedBytes += size;
    for (const totals of mailboxIds.flatMap((id) => result.totals.get(id) ?? [])) {
      totals.totalBytes += size;
      if (!keywords.includes('$seen')) totals.unseenEmails++;
    }
  });

  const trashId = mailboxes.find(({ role }) => role === 'trash')?.id;
  for (const members of result.threads.values()) {
    for (const [id, counts] of countThread(members, trashId)) {
      const totals = result.totals.get(id);
      if (totals) for (const name of COUNT_NAMES) totals[name] += counts[name];
    }
  }
  return result;
}

/** Puts the counts of a freshly locked ledger right. */
export async function repairCounts(sql: Sql, ledger: Ledger): Promise<void> {
  const { usedBytes, totals } = await recount(sql, ledger.account.accountId, [...ledger.mailboxes.values()]);
  ledger.account.usedBytes = usedBytes;
  for (const mailbox of ledger.mailboxes.values()) {
    const expected = totals.get(mailbox.id);
    if (TOTAL_NAMES.every((name) => mailbox[name] === expected?.[name])) continue;
    Object.assign(mailbox, expected);
    ledger.changedMailboxIds.add(mailbox.id);
    ledger.record('Mailbox', mailbox.id, 'updated');
  }
}
