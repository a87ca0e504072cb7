import type { Schema } from '@postern/platform';

export const searchSchema: Schema = {
  name: 'search',
  steps: [
    `
    -- The indexers that are running, and where to call them. An id belongs to a folder of index files.
    create table indexers (
      id      text primary key,
      url     text not null,
      seen_at timestamptz not null default now()
    );
    `,
  ],
};
