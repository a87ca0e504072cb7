import type { Schema } from '@postern/platform';

export const traceSchema: Schema = {
  name: 'trace',
  steps: [
    `
    -- The events of one commit share a row, which PostgreSQL compresses. "terms" are the hashes by which they are found.
    create table trace (
      id     bigint generated always as identity primary key,
      at     timestamptz not null default now(),
      key    uuid,  -- of a row that was written on another shard first
      terms  bigint[] not null,
      events json not null
    );
    create index trace_by_term on trace using gin (terms) with (gin_pending_list_limit = 128);
    create unique index trace_by_key on trace (key) where key is not null;
    `,
  ],
};
