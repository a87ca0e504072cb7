import type { Schema } from '@postern/platform';

/** The tables of one shard. Account 0 is the server itself. Times are milliseconds since 1970. */
export const outboxSchema: Schema = {
  name: 'outbox',
  steps: [
    `
    create table outbox_messages (
      account_id    bigint not null,
      accepted_at   bigint not null,
      send_at       bigint not null,
      finished_at   bigint,
      submission_id bigint,           -- set while clients can see it as a JMAP EmailSubmission
      size          int not null,
      unfinished    int not null,     -- recipients that are not in a final state
      queue_id      text collate "C" not null,
      kind          text not null,
      sender        text not null,
      blob          bytea,            -- let go when the last recipient is finished
      details       json not null,
      primary key (account_id, queue_id)
    ) with (fillfactor = 80);
    create index outbox_messages_by_id on outbox_messages (queue_id);
    create index outbox_submissions on outbox_messages ((account_id + 0), submission_id) where submission_id is not null;

    create table outbox_recipients (
      account_id        bigint not null,
      due_at            bigint,           -- the next try, or the end of a worker's claim; null if held or finished
      since             bigint not null,  -- the start of the five days
      claim             bigint not null,  -- the token of the worker that is sending it, or 0
      attempted_at      bigint,
      position          int not null,
      attempts          int not null,
      is_finished       boolean not null,
      is_delay_reported boolean not null,
      queue_id          text collate "C" not null,
      destination       text collate "C" not null,
      state             text not null,
      sender            text not null,    -- in canonical form, for the operator's filter
      address           text not null,
      host              text,
      tls               text,
      status            text,
      reply             text,
      hold_reason       text,
      dsn               json,
      primary key (account_id, queue_id, position)
    ) with (autovacuum_vacuum_scale_factor = 0.02);
    create index outbox_due on outbox_recipients (destination, due_at) where due_at is not null;
    -- It holds all that the operator filters by, so that a filter which matches little reads no rows.
    create index outbox_unfinished on outbox_recipients (queue_id)
      include (position, account_id, state, destination, host, sender) where not is_finished;
    create index outbox_held on outbox_recipients (queue_id) where state = 'held';

    -- Events on their way to the trace, which is in the main database.
    create table pending_trace (
      id     bigint generated always as identity primary key,
      key    uuid not null default gen_random_uuid(),
      events json not null
    );

    create table outbox_senders (
      account_id   bigint primary key,
      hour         int not null default 0,  -- since 1970
      hour_count   int not null default 0,
      day_count    int not null default 0,
      hourly_limit int,                     -- null follows the server's default
      daily_limit  int,
      hold_reason  text
    ) with (fillfactor = 50);

    -- The people an account has written to.
    create table contacts (
      account_id   bigint not null,
      last_sent_at bigint not null,
      score        float8 not null,
      sent_count   int not null,
      address      text not null,  -- canonical
      spelling     text not null,
      name         text,
      primary key (account_id, address)
    ) with (fillfactor = 70);

    create table idempotency_keys (
      account_id bigint not null,
      at         bigint not null,
      key        text not null,
      request    text not null,  -- a hash
      response   json not null,
      primary key (account_id, key)
    );
    `,
  ],
};

/** The tables that exist once, in the main database. */
export const outboundSchema: Schema = {
  name: 'outbound',
  steps: [
    `
    create table dkim_keys (
      domain      text not null references domains on delete cascade,
      selector    text not null,
      is_active   boolean not null,
      public_key  text not null,
      private_key bytea not null,  -- wrapped by the master key
      created_at  timestamptz not null default now(),
      primary key (domain, selector)
    );
    create unique index dkim_keys_active on dkim_keys (domain) where is_active;

    -- How fast a host is sent to. Only the worker that holds the lease connects to it.
    create table outbound_hosts (
      host         text primary key,
      owner        bigint not null,
      leased_until bigint not null,
      concurrency  int not null,
      failures     int not null default 0,  -- probes in a row that found it down
      paused_until bigint not null default 0,
      paused_by    text,                    -- the destination whose mail met the trouble
      pause_status text,
      pause_reply  text,
      dead_hosts   text[]                   -- null if the pause is for all the host's mail
    ) with (fillfactor = 50);

    create table outbound_routes (
      domain text primary key,  -- or *
      relay  bytea,             -- a URL, wrapped by the master key; null for the domain's MX
      pool   text not null
    );

    create table source_addresses (
      address       text primary key,
      pool          text not null,
      helo          text,
      first_day_cap int,  -- set while it warms up
      first_day     int not null,  -- since 1970
      day           int not null default 0,
      day_count     int not null default 0
    );

    create table mta_sts_policies (
      domain     text primary key,
      expires_at bigint not null,
      policy     json not null
    );
    `,
  ],
};
