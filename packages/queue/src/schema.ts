import type { Schema } from '@postern/platform';

export const queueSchema: Schema = {
  name: 'queue',
  steps: [
    `
    -- Messages that were accepted together. Their bytes are the spool object of the same id, which only "key" opens.
    create table queue_batches (
      id         text primary key,
      state      text not null,          -- queued, deferred or parked
      is_held    boolean not null default false,  -- parked by the operator
      attempts   int not null,           -- failures that were not a store's
      crashes    int not null default 0, -- runs that it began alone in a worker, and that never ended
      due_at     timestamptz not null,   -- from then on, the sweep makes sure that it has a job
      waits_for  int[],                  -- shards; it is left alone while all of them are down
      key        bytea not null,
      sizes      int[] not null,
      envelopes  json not null,
      last_error text
    ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 20);
    create index queue_batches_by_due on queue_batches (due_at) where state <> 'parked';
    `,
  ],
};
