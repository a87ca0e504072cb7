import { changeReferences } from '@postern/blobs';
import { type Fragment, rowsOf, type Sql } from '@postern/platform';
import { noteJunkMoves } from './junk-moves.ts';
import type { Ledger } from './ledger.ts';
import { rowsToSave } from './ledger-rows.ts';
import { announceChanges } from './watchers.ts';

/** Writes what changed in any number of accounts, with one pipelined statement for each kind of change. */
export async function saveLedgers(sql: Sql, ledgers: Ledger[]): Promise<void> {
  const rows = rowsToSave(ledgers);
  const statements: Fragment[] = [];
  const write = (table: string, list: object[], statement: (given: Fragment) => Fragment) => {
    if (list.length > 0) statements.push(statement(sql`${rowsOf(sql, table, list)} given`));
  };

  write(
    'mail_accounts',
    rows.accounts,
    (given) => sql`
    update mail_accounts
    set (last_id, last_uid_validity, history_id, used_bytes, states)
      = (given.last_id, given.last_uid_validity, given.history_id, given.used_bytes, given.states)
    from ${given} where mail_accounts.account_id = given.account_id`,
  );
  write('history', rows.history, (given) => sql`insert into history select * from ${given}`);

  write(
    'mailboxes',
    rows.goneMailboxes,
    (given) => sql`
    delete from mailboxes using ${given} where (mailboxes.account_id, mailboxes.id) = (given.account_id, given.id)`,
  );
  write(
    'mailboxes',
    rows.mailboxes,
    (given) => sql`
    insert into mailboxes select * from ${given}
    on conflict (account_id, id) do update set
      (parent_id, name, role, color, sort_order, is_subscribed, uid_next, modseq,
       total_emails, unread_emails, total_threads, unread_threads, total_bytes, unseen_emails)
      = (excluded.parent_id, excluded.name, excluded.role, excluded.color, excluded.sort_order, excluded.is_subscribed,
         excluded.uid_next, excluded.modseq, excluded.total_emails, excluded.unread_emails, excluded.total_threads,
         excluded.unread_threads, excluded.total_bytes, excluded.unseen_emails)`,
  );

  write('emails', rows.newEmails, (given) => sql`insert into emails select * from ${given}`);
  write(
    'emails',
    rows.changedEmails,
    (given) => sql`
    update emails set (thread_id, keywords, mailbox_ids, modseq_floor)
      = (given.thread_id, given.keywords, given.mailbox_ids, given.modseq_floor)
    from ${given} where (emails.account_id, emails.key) = (given.account_id, given.key)`,
  );
  write(
    'emails',
    rows.goneEmails,
    (given) => sql`
    delete from emails using ${given} where (emails.account_id, emails.key) = (given.account_id, given.key)`,
  );

  write(
    'memberships',
    rows.goneMemberships,
    (given) => sql`
    delete from memberships m using ${given}
    where (m.account_id, m.mailbox_id, m.uid) = (given.account_id, given.mailbox_id, given.uid)`,
  );
  write('memberships', rows.newMemberships, (given) => sql`insert into memberships select * from ${given}`);
  write(
    'memberships',
    rows.changedMemberships,
    (given) => sql`
    update memberships m set (modseq, is_deleted, is_newest) = (given.modseq, given.is_deleted, given.is_newest)
    from ${given} where (m.account_id, m.mailbox_id, m.uid) = (given.account_id, given.mailbox_id, given.uid)`,
  );
  write(
    'memberships',
    rows.newestFlags,
    (given) => sql`
    update memberships_by_date m set is_newest = given.is_newest from ${given}
    where (m.account_id, m.mailbox_id, m.received_at, m.email_key)
        = (given.account_id, given.mailbox_id, given.received_at, given.email_key)`,
  );

  write(
    'threads',
    rows.threads,
    (given) => sql`
    insert into threads select * from ${given}
    on conflict (account_id, id) do update set (email_keys, members) = (excluded.email_keys, excluded.members)`,
  );
  write(
    'thread_links',
    rows.mergedThreads,
    (given) => sql`
    update thread_links l set thread_id = given.thread_id
    from ${given} where (l.account_id + 0, l.thread_id) = (given.account_id, given.link)`,
  );
  write(
    'thread_links',
    rows.links,
    (given) => sql`
    insert into thread_links select * from ${given}
    on conflict (account_id, link) do update set thread_id = excluded.thread_id`,
  );
  write(
    'threads',
    rows.goneThreads,
    (given) => sql`
    with gone as (
      delete from threads using ${given} where (threads.account_id, threads.id) = (given.account_id, given.id)
      returning threads.account_id, threads.id
    )
    delete from thread_links l using gone where (l.account_id + 0, l.thread_id) = (gone.account_id, gone.id)`,
  );

  const changedIds = ledgers.filter(({ history }) => history.length > 0).map(({ account }) => account.accountId);
  await Promise.all([
    sql.batch([...statements, ...noteJunkMoves(sql, ledgers), ...announceChanges(sql, changedIds)]),
    changeReferences(
      sql,
      ledgers.flatMap(({ takenBlobs }) => takenBlobs),
      ledgers.flatMap(({ droppedBlobs }) => droppedBlobs),
    ),
  ]);
}
