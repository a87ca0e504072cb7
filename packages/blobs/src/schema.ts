import type { Schema } from '@postern/platform';

/** The catalogue of one shard. */
export const blobsSchema: Schema = {
  name: 'blobs',
  steps: [
    `
    create table blobs (
      refs   int not null check (refs >= 0),
      start  int not null,       -- where its first frame begins in the object
      hash   bytea primary key,  -- SHA-256 of the content
      key    bytea not null,     -- its own key, wrapped by the master key
      object bytea not null,     -- SHA-256 of the stored object that holds it
      frames json not null,      -- the stored length of each frame
      parts  json                -- other blobs to splice in; it holds a reference to each
    );
    create index blobs_by_object on blobs (object);

    -- Objects that no blob may be entered in any more.
    create table retired_objects (
      object bytea primary key,
      at     timestamptz not null default now()
    );
    `,
  ],
};
