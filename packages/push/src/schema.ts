import type { Schema } from '@postern/platform';

/** A table of each shard. A subscription sits in its user's own account. Times are milliseconds since 1970. */
export const pushSchema: Schema = {
  name: 'push',
  steps: [
    `
    create table push_subscriptions (
      account_id        bigint not null,
      id                bigint not null,
      expires_at        bigint not null,
      is_verified       boolean not null default false,
      credential        text not null,    -- of the login that made it
      device_client_id  text not null,
      verification_code text not null,
      types             json not null,    -- JSON null for all
      sealed_endpoint   bytea not null,   -- the URL and keys, under the master key

      watched    bigint[] not null default '{}',  -- the accounts whose changes concern it
      cursor     text,                            -- what it has been told; null until its verification is sent
      is_stale   boolean not null default true,   -- there may be news
      held_until bigint not null default 0,       -- by a node that is sending, or to keep a pace
      check_at   bigint not null default 0,       -- when to look at it without news
      failures   int not null default 0,
      primary key (account_id, id)
    );
    create index push_subscriptions_watching on push_subscriptions using gin (watched) with (fastupdate = off);
    create index push_subscriptions_stale on push_subscriptions (held_until) where is_stale;
    create index push_subscriptions_to_check on push_subscriptions (check_at);
    `,
  ],
};
