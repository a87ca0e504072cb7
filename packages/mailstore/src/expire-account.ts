/** What an account forgets with time. Each function works in short transactions, so that mail flows beside it. */
import { theRow } from '@postern/platform';
import type { AccountReader } from './account-reader.ts';
import { entriesAfter } from './history-runs.ts';
import { typesChangedBy } from './list-changes.ts';
import type { Mailstore } from './mailstore.ts';
import type { AccountRef } from './model.ts';

const PAGE_EMAILS = 500;
const PAGE_ROWS = 500;

/** Takes out of Trash and Junk what entered them before a time, and returns how many. Other labels keep their email. */
export async function emptyBins(mailstore: Mailstore, account: AccountRef, before: number): Promise<number> {
  const reader = mailstore.reader(account);
  let count = 0;
  for (const { id, role, totalEmails } of await reader.mailboxes()) {
    if ((role !== 'trash' && role !== 'junk') || totalEmails === 0) continue;
    const due = await reader.sql<{ emailKey: number }[]>`
      select email_key from memberships where account_id = ${account.id} and mailbox_id = ${id} and entered_at < ${before}`;
    if (due.length === 0 || (await wasEditedSince(reader, id, before))) continue;

    for (let start = 0; start < due.length; start += PAGE_EMAILS) {
      count += await mailstore.write(account, async (writer) => {
        if (writer.mailboxes.get(id)?.role !== role) return 0;
        const emails = await writer.loadEmails(due.slice(start, start + PAGE_EMAILS).map(({ emailKey }) => emailKey));
        const stillDue = emails.filter(({ memberships }) =>
          memberships.some(({ mailboxId, enteredAt }) => mailboxId === id && enteredAt < before),
        );
        for (const email of stillDue) writer.removeFromMailbox(email, id);
        return stillDue.length;
      });
    }
  }
  return count;
}

/** A mailbox may have become the Trash only yesterday, and its mail then has all its days ahead. */
async function wasEditedSince(reader: AccountReader, mailboxId: number, since: number): Promise<boolean> {
  const edits = await reader.sql`
    select from ${entriesAfter(reader, 0)}
    where type = 'Mailbox' and object_id = ${mailboxId} and action = 'updated' and at >= ${since}
    limit 1`;
  return edits.length > 0;
}

/** Removes the oldest entries and raises the floor in one statement, so that what is kept has no gap. */
export async function expireHistory(reader: AccountReader, before: number): Promise<void> {
  const { sql, accountId } = reader;
  for (;;) {
    const { floor, lastDue } = theRow(
      await sql<{ floor: number | null; lastDue: number | null }[]>`
        with oldest as (
          select id, at, size from history
          where account_id = ${accountId} and id > (select history_floor from mail_accounts where account_id = ${accountId})
          order by id limit ${PAGE_ROWS}
        )
        select min(id - size) as floor, coalesce(min(id - size) filter (where at >= ${before}), max(id)) as last_due
        from oldest`,
    );
    if (floor === null || lastDue === null || lastDue === floor) return;

    const entries = await reader.history(floor, lastDue - floor);
    const expired = Object.fromEntries(
      entries.flatMap((entry) => typesChangedBy(entry).map((type) => [type, entry.id])),
    );
    await sql`
      with gone as (delete from history where account_id = ${accountId} and id <= ${lastDue})
      update mail_accounts set history_floor = ${lastDue}, expired = expired || ${JSON.stringify(expired)}::text::jsonb
      where account_id = ${accountId} and history_floor < ${lastDue}`;
  }
}

/** `stillQueued` keep theirs: such a message may be delivered again, and must then be known. */
export async function expireReceipts(reader: AccountReader, before: number, stillQueued: string[]): Promise<void> {
  await reader.sql`
    delete from receipts
    where account_id = ${reader.accountId} and at < ${before} and queue_id <> all(${stillQueued}::text[])`;
}
