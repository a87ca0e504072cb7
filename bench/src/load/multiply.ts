import { reachPostgres } from '@postern/embedded';
import { openDatabase, scan, theRow } from '@postern/platform';

const TEN_YEARS_MS = 3650 * 86_400_000;

/**
 * Makes the one mailbox of a data folder `times` as large, in seconds where SMTP takes many minutes. The copies share
 * their blobs, have threads of their own, and are spread over ten years. They have no history, and no index yet.
 */
export async function multiply(dataDir: string, times: number): Promise<void> {
  const postgres = await reachPostgres(dataDir);
  const database = openDatabase(postgres.url);
  await scan(database, async (sql) => {
    // Before the snapshot is taken, since the server's own chores change these rows too.
    await sql`lock table mail_accounts, mailboxes, blobs in exclusive mode`;
    const { lastId } = theRow(await sql<{ lastId: number }[]>`select max(last_id) as last_id from mail_accounts`);
    const copies = sql`(
      select n * ${lastId}::bigint as shift, (${times} - n) * ${Math.floor(TEN_YEARS_MS / times)}::bigint as age
      from generate_series(1, ${times - 1}::int) n) copies`;
    await sql`
      insert into emails (
        account_id, key, thread_id, received_at, size, has_attachment, blob, mailbox_ids, keywords, prefix, summary)
      select account_id, key + shift, thread_id + shift, received_at - age, size, has_attachment, blob, mailbox_ids,
        keywords, prefix, summary
      from ${copies}, lateral (select * from emails order by key offset 0) emails`;
    await sql`
      insert into memberships (
        account_id, mailbox_id, uid, email_key, thread_id, received_at, entered_at, modseq, is_deleted, is_newest)
      select account_id, mailbox_id, uid + shift, email_key + shift, thread_id + shift, received_at - age, entered_at,
        modseq, is_deleted, is_newest
      from ${copies}, lateral (select * from memberships order by uid offset 0) memberships`;
    await sql`
      insert into threads (account_id, id, email_keys, members)
      select account_id, id + shift,
        (select json_agg(key::bigint + shift) from json_array_elements_text(email_keys) key),
        (select json_agg(jsonb_set(member, '{0}', to_jsonb((member -> 0)::bigint - age)))
         from jsonb_array_elements(members::jsonb) member)
      from ${copies}, threads`;
    await sql`update blobs set refs = refs * ${times}`;
    await sql`update mail_accounts set (last_id, used_bytes) = (last_id * ${times}, used_bytes * ${times})`;
    await sql`
      update mailboxes set uid_next = uid_next + ${lastId * times}, total_bytes = total_bytes * ${times},
        total_emails = total_emails * ${times}, unread_emails = unread_emails * ${times},
        total_threads = total_threads * ${times}, unread_threads = unread_threads * ${times},
        unseen_emails = unseen_emails * ${times}`;
  });
  await database`vacuum analyze emails, memberships, threads`;
  await database`checkpoint`;
  await database.end();
  await postgres.release();
}
