import type { Schema } from '@postern/platform';

export const directorySchema: Schema = {
  name: 'directory',
  steps: [
    `
    create table domains (
      name       text primary key,
      created_at timestamptz not null default now()
    );

    -- The databases that hold accounts. The main one is shard 0.
    create table shards (
      number  int primary key,
      is_open boolean not null default true  -- to new accounts
    );
    insert into shards (number) values (0);

    create table accounts (
      id            bigint generated always as identity primary key,
      address       text not null unique,
      domain        text not null references domains,
      name          text not null,
      password_hash text not null,
      quota_bytes   bigint,  -- null follows the server's default
      shard         int not null references shards,
      is_admin      boolean not null,
      is_suspended  boolean not null default false,
      created_at    timestamptz not null default now()
    );
    create index accounts_by_domain on accounts (domain, is_admin desc, id);

    -- Several rows for one address make a group; the address *@domain is the catch-all.
    create table aliases (
      address    text not null,
      domain     text not null references domains,
      account_id bigint references accounts on delete cascade,
      forward_to text,  -- an address at another server, in place of an account
      unique nulls not distinct (address, account_id, forward_to)
    );
    create index aliases_by_account on aliases (account_id);

    create table shares (
      user_id      bigint not null references accounts on delete cascade,
      owner_id     bigint not null references accounts on delete cascade,
      is_read_only boolean not null,
      primary key (user_id, owner_id)
    );
    create index shares_by_owner on shares (owner_id);

    create table tokens (
      id          bigint generated always as identity primary key,
      account_id  bigint not null references accounts on delete cascade,
      secret_hash text not null unique,
      name        text not null,
      created_at  timestamptz not null default now()
    );
    create index tokens_by_account on tokens (account_id);

    create table browser_sessions (
      account_id  bigint not null references accounts on delete cascade,
      secret_hash text not null,
      expires_at  timestamptz not null,
      primary key (account_id, secret_hash)
    );

    -- "key" is the hash of a client, of that and the name that it tried, or of those and a peppered secret.
    create table login_failures (
      key   bigint primary key,
      until timestamptz not null,
      count int not null
    );
    create index login_failures_by_end on login_failures (until);

    create table second_factors (
      account_id  bigint primary key references accounts on delete cascade,
      wrapped_key bytea not null,
      last_step   bigint not null,  -- of the newest code that was accepted
      recovery_hashes text[] not null  -- of the recovery codes that are still unused
    );
    `,
  ],
};
