import type { Schema } from '@postern/platform';

/**
 * The tables of one shard. `account_id` leads every key. Times are milliseconds since 1970.
 *
 * A second index is on `account_id + 0`, and so are the queries that want it. Where two indexes start alike and the
 * statistics say that accounts are small, the planner takes either, and may read a whole account to find one row.
 */
export const mailstoreSchema: Schema = {
  name: 'mailstore',
  steps: [
    `
    -- Every write to an account first locks this row.
    create table mail_accounts (
      account_id    bigint primary key,
      last_id       bigint not null default 0,  -- emails, threads and mailboxes draw their ids from it
      history_id    bigint not null default 0,  -- the newest change; also IMAP's modseq
      history_floor bigint not null default 0,  -- history is complete after this id
      used_bytes    bigint not null default 0,
      shown_quota   bigint,                     -- the limit that clients were last told
      last_uid_validity bigint not null default 0,
      is_fenced     boolean not null default false,  -- its rows are being copied to another shard, and must not change
      epoch         text not null,              -- changes on restore, so that no old cursor is believed
      states        json not null default '{}',  -- for each type, the history id of its newest change
      expired       jsonb not null default '{}'  -- the same, among the changes up to history_floor
    ) with (fillfactor = 50);

    -- Accounts that are leaving this shard. Once the row above is gone, this one tells latecomers where to look.
    create table departures (
      id       bigint primary key,
      to_shard int not null
    );

    -- Keeps the blobs of an account that is coming from another shard alive until its rows are here.
    create table arriving_blobs (
      account_id bigint not null,
      blob       bytea not null,
      primary key (account_id, blob)
    );

    create table mailboxes (
      account_id     bigint not null,
      id             bigint not null,
      parent_id      bigint,
      sort_order     bigint not null,
      uid_validity   bigint not null,
      uid_next       bigint not null,
      modseq         bigint not null,
      total_emails   bigint not null,
      unread_emails  bigint not null,
      total_threads  bigint not null,
      unread_threads bigint not null,
      total_bytes    bigint not null,
      unseen_emails  bigint not null,  -- IMAP's count, which includes drafts
      recent_uid     bigint,           -- the lowest UID that no IMAP session has been shown; null for 1
      is_subscribed  boolean not null,
      name           text not null,
      role           text,
      color          text,
      primary key (account_id, id)
    ) with (fillfactor = 50);

    -- IMAP keeps a subscription when its mailbox is deleted.
    create table kept_subscriptions (
      account_id bigint primary key,
      paths      text[] not null
    );

    -- "key" never changes. The id that clients see is the key and the thread together.
    create table emails (
      account_id  bigint not null,
      key         bigint not null,
      thread_id   bigint not null,
      received_at bigint not null,
      size        int not null,       -- of the prefix and the blob together
      has_attachment boolean not null,
      -- Raises the modseq of each of its memberships, so that a keyword need not rewrite them. As numeric, 0 is 3 bytes.
      modseq_floor numeric not null default 0,
      blob        bytea not null,
      mailbox_ids bigint[] not null,
      keywords    text[] not null,
      prefix      text not null,      -- this recipient's own headers, which go before the blob
      summary     json not null,      -- stored-summary.ts
      primary key (account_id, key)
    );
    create index emails_unprefixed on emails ((account_id + 0), blob) where prefix = '';  -- for imports
    -- email-subsets.ts
    create index emails_flagged on emails ((account_id + 0)) where keywords @> '{$flagged}';
    create index emails_attached on emails ((account_id + 0)) where has_attachment::int = 1;
    create index emails_large on emails ((account_id + 0)) where size + 0 >= 100000;
    create index emails_unseen on emails ((account_id + 0)) where not keywords @> '{$seen}';

    create table memberships (
      account_id  bigint not null,
      mailbox_id  bigint not null,
      email_key   bigint not null,
      thread_id   bigint not null,
      received_at bigint not null,
      entered_at  bigint not null,
      modseq      bigint not null,   -- or its email's modseq_floor, if that is higher
      uid         int not null,      -- here it shares eight bytes with the two flags
      is_deleted  boolean not null,  -- IMAP's flag, which belongs to this mailbox's copy
      is_newest   boolean not null,  -- of its thread in this mailbox
      primary key (account_id, mailbox_id, uid)
    );
    create index memberships_dated on memberships ((account_id + 0), (mailbox_id + 0), received_at, email_key);
    create index memberships_collapsed on memberships ((account_id + 0), (mailbox_id + 0), received_at, email_key)
      where is_newest;
    -- The way to those two indexes.
    create view memberships_by_date as
      select account_id + 0 as account_id, mailbox_id + 0 as mailbox_id,
        uid, email_key, thread_id, received_at, entered_at, modseq, is_deleted, is_newest
      from memberships;

    -- Both lists are oldest first. One row gives a writer all it needs to keep a thread's counts.
    create table threads (
      account_id bigint not null,
      id         bigint not null,
      email_keys json not null,
      members    json not null,  -- for each email: [received_at, 1 if unread, ...mailbox_ids]
      primary key (account_id, id)
    );

    -- "link" is the hash of a message id and a base subject.
    create table thread_links (
      account_id bigint not null,
      link       bigint not null,
      thread_id  bigint not null,
      primary key (account_id, link)
    );
    create index thread_links_by_thread on thread_links ((account_id + 0), thread_id);

    -- Each row is a run of entries (history-runs.ts). Their ids have no gaps, and are in commit order.
    create table history (
      account_id bigint not null,
      id         bigint not null,  -- of the last entry
      at         bigint not null,
      size       smallint not null,
      entries    json not null,
      primary key (account_id, id)
    );

    -- What imports have brought, a row for each batch. It outlives the emails.
    create table import_records (
      account_id bigint not null,
      source     bigint not null,  -- the hash of its name
      id         uuid not null default gen_random_uuid(),
      marks      bytea not null,   -- 8 bytes for each message, and for each folder that the source had it in
      primary key (account_id, source, id)
    );

    create table junk_moves (
      account_id  bigint not null,
      email_key   bigint not null,
      history_id  bigint not null,
      was_in_junk boolean not null,
      primary key (account_id, email_key)
    );

    -- Proof that a queued message has been dealt with. It outlives the email.
    create table receipts (
      account_id bigint not null,
      at         bigint not null,
      resend_key uuid,
      is_resend  boolean not null,
      queue_id   text not null,
      primary key (account_id, queue_id)
    );
    -- The recipient's address is part of the key, so the index needs no account.
    create index receipts_by_resend_key on receipts (resend_key) where resend_key is not null;
    `,
  ],
};
