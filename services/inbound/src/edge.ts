/** What the inbound service works with. It keeps nothing that must last, so any number of them can run. */
import type { Directory } from '@postern/directory';
import type { Resolver } from '@postern/dns';
import type { Mailstore } from '@postern/mailstore';
import type { Certificate, Database, Log, MasterKey, Metrics, Settings } from '@postern/platform';
import type { Queue } from '@postern/queue';
import type { Tally } from '@postern/reports';
import type { Verifier } from '@postern/senderauth';
import type { Scanners } from '@postern/spam';
import type { Trace } from '@postern/trace';
import type { Outcomes } from './outcomes.ts';
import type { Stranger } from './stranger.ts';

export interface InboundDeps {
  settings: Settings;
  database: Database;
  log: Log;
  masterKey: MasterKey;
  metrics: Metrics;
  directory: Pick<Directory, 'resolveRecipient'>;
  mailstore: Pick<Mailstore, 'hasRoom'>;
  queue: Pick<Queue, 'commit'>;
  trace: Pick<Trace, 'note'>;
  tally: Pick<Tally, 'dmarc'>;
  dns: Resolver;
  certificate: Certificate;
}

export interface Edge extends InboundDeps {
  verifier: Verifier;
  outcomes: Outcomes;
  scanners: Scanners;
  /** This connection's client, unless it is spared the limits. */
  stranger?: Stranger;
}
