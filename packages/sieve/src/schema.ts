import type { Schema } from '@postern/platform';

/** The tables of one shard. Times are milliseconds since 1970. */
export const sieveSchema: Schema = {
  name: 'sieve',
  steps: [
    `
    create table sieve_scripts (
      account_id bigint not null,
      id         bigint not null,
      version    bigint not null,  -- new with each change of the text, and never used twice in the account
      is_active  boolean not null,
      name       text not null,
      content    text not null,
      primary key (account_id, id)
    );

    create table vacation_responses (
      account_id bigint primary key,
      response   json not null
    );

    -- Who has had an automatic reply. "key" is the hash of their address and the reply's handle.
    create table vacation_replies (
      account_id  bigint not null,
      key         bigint not null,
      quiet_until bigint not null,
      primary key (account_id, key)
    );
    create index vacation_replies_by_expiry on vacation_replies (account_id, quiet_until);
    `,
  ],
};
