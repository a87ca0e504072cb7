import type { SecureContext } from 'node:tls';
import type { Directory } from '@postern/directory';
import type { MailboxViews, Mailstore } from '@postern/mailstore';
import type { Certificate, Log, MemoryBudget, Metrics, Settings } from '@postern/platform';
import type { Search } from '@postern/search';
import type { Contents } from './fetch/contents.ts';
import type { ReadAhead } from './fetch/read-ahead.ts';

export interface ImapDeps {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  certificate: Certificate;
  directory: Directory;
  mailstore: Mailstore;
  search: Search;
}

/** What all sessions share. Nothing in it is more than a cache. */
export interface Gateway extends ImapDeps {
  views: MailboxViews;
  contents: Contents;
  readAhead: ReadAhead;
  /** For large messages that are being appended. */
  budget: MemoryBudget;
  secureContext: SecureContext;
  spoolFolder: string;
  observe(command: string, seconds: number): void;
}
