import type { Directory } from '@postern/directory';
import type { Mailstore, PreparedEmail } from '@postern/mailstore';
import type { Part } from '@postern/mime';
import type { Outbox } from '@postern/outbox';
import type { Log } from '@postern/platform';
import type { Envelope, Recipient } from '@postern/queue';
import type { ActiveFilters } from '@postern/sieve';
import type { PersonalModels, SenderVolumes, Site } from '@postern/spam';

/** One account's copy of a message. */
export interface Arrival {
  envelope: Envelope;
  recipient: Recipient;
  message: Part;
  email: PreparedEmail;
}

/** What a worker delivers with. */
export interface Worker {
  log: Log;
  directory: Directory;
  mailstore: Mailstore;
  outbox: Outbox;
  filters: ActiveFilters;
  site: Site;
  personalModels: PersonalModels;
  volumes: SenderVolumes;
}
