import { blobsSchema } from '@postern/blobs';
import { certificatesSchema } from '@postern/certificates';
import { auditSchema, directorySchema } from '@postern/directory';
import {
  draftsSchema,
  identitiesSchema,
  mailstoreSchema,
  resumableUploadsSchema,
  uploadsSchema,
} from '@postern/mailstore';
import { outboundSchema, outboxSchema } from '@postern/outbox';
import { periodicRunsSchema, type Schema } from '@postern/platform';
import { pushSchema } from '@postern/push';
import { queueSchema } from '@postern/queue';
import { reportsSchema } from '@postern/reports';
import { sieveSchema } from '@postern/sieve';
import { searchSchema } from '@postern/search';
import { accountSpamSchema, siteSpamSchema } from '@postern/spam';
import { traceSchema } from '@postern/trace';
import { rootKeySchema } from './root-key.ts';

const installationSchema: Schema = {
  name: 'installation',
  steps: [
    `
    -- One row, which ties the database to its blob store.
    create table installation (
      is_only         boolean primary key default true check (is_only),
      id              uuid not null default gen_random_uuid(),
      blob_store      text,  -- for messages; null until the first start has marked the store
      has_started     boolean not null default false
    );
    `,
    `
    alter table installation
      add cold_store   text,                            -- set from the first start with a cold bucket
      add is_restoring boolean not null default false,  -- the rows are back, and the outbox is not yet held
      add collected_at timestamptz not null default now();
    `,
  ],
};

const shardIdentitySchema: Schema = {
  name: 'shard identity',
  steps: [
    `
    -- One row, which ties a shard to its main database. The main database itself has none.
    create table shard_identity (
      is_only      boolean primary key default true check (is_only),
      installation uuid not null,
      shard        int not null
    );
    `,
  ],
};

const movesSchema: Schema = {
  name: 'moves',
  steps: [
    `
    -- Moves that have begun and not ended. How far one has come is read from its two shards.
    create table moves (
      id         bigint primary key,  -- of the account
      from_shard int not null references shards,
      to_shard   int not null references shards
    );
    `,
  ],
};

/** The tables that exist once, in the main database. */
export const MAIN_SCHEMAS = [
  installationSchema,
  rootKeySchema,
  directorySchema,
  auditSchema,
  movesSchema,
  periodicRunsSchema,
  traceSchema,
  searchSchema,
  queueSchema,
  outboundSchema,
  certificatesSchema,
  reportsSchema,
  siteSpamSchema,
];

/** The tables that every shard has. The main database is also shard 0. */
export const SHARD_SCHEMAS = [
  shardIdentitySchema,
  blobsSchema,
  mailstoreSchema,
  resumableUploadsSchema,
  uploadsSchema,
  identitiesSchema,
  outboxSchema,
  sieveSchema,
  accountSpamSchema,
  draftsSchema,
  pushSchema,
];
