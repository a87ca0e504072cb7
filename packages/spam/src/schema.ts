import type { Schema } from '@postern/platform';

/** What the whole site shares. Times are milliseconds since 1970, and `features` are packed 32-bit numbers. */
export const siteSpamSchema: Schema = {
  name: 'spam',
  steps: [
    `
    -- One row, locked by whoever changes the model. The model is this snapshot and the steps after it.
    create table spam_model (
      is_only  boolean primary key default true check (is_only),
      version  bigint not null,
      snapshot bytea
    );
    alter table spam_model alter snapshot set storage external;
    insert into spam_model (version) values (0);

    create table spam_steps (
      version  bigint primary key,
      times    int not null,  -- 1 for a lesson, -1 for taking one back
      step     int not null,
      is_spam  boolean not null,
      features bytea not null
    );

    -- What a user's move taught the site's model, kept so that it can be taken back.
    create table site_lessons (
      teacher     bigint not null,
      message_key bigint not null,
      at          bigint not null,
      step        int not null,
      is_spam     boolean not null,
      features    bytea not null,
      primary key (teacher, message_key, is_spam)
    );
    create index site_lessons_by_time on site_lessons (at);

    create table sender_volumes (
      sender text not null,
      day    int not null,
      copies bigint not null,
      primary key (sender, day)
    );
    create index sender_volumes_by_day on sender_volumes (day);

    create table edge_bans (
      address text primary key,
      until   bigint not null,
      reason  text not null
    );

    -- "key" is the hash of a network and a sender's domain.
    create table greylist (
      key        bigint primary key,
      first_seen bigint not null
    );
    create index greylist_by_time on greylist (first_seen);
    `,
  ],
};

/** The tables of one shard. */
export const accountSpamSchema: Schema = {
  name: 'spam accounts',
  steps: [
    `
    -- Mail that the user moved to or from Junk. It is the personal model, and the reports that reputation counts.
    create table spam_lessons (
      account_id  bigint not null,
      message_key bigint not null,  -- a hash of the queue id or, for mail that was not delivered here, the email's key
      at          bigint not null,
      is_spam     boolean not null,
      author      text not null,
      sender      text,
      features    bytea not null,
      primary key (account_id, message_key)
    );
    create index spam_lessons_by_time on spam_lessons (at) where sender is not null;

    -- What an account has sent that scored as spam, in the hour from "since".
    create table outgoing_spam (
      account_id bigint primary key,
      since      bigint not null,
      messages   int not null,
      recipients int not null
    );

    create table spam_settings (
      account_id     bigint primary key,
      shares_reports boolean not null
    );
    `,
  ],
};
