import type { Resolver } from '@postern/dns';
import type { Outbox, TlsOutcome } from '@postern/outbox';
import type { Log, Metrics, Settings } from '@postern/platform';
import type { Queue } from '@postern/queue';

/** What an outbound worker works with. All its state is in PostgreSQL, so any number of them can run. */
export interface OutboundDeps {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  dns: Resolver;
  outbox: Outbox;
  /** For local recipients. */
  openQueue(): Promise<Pick<Queue, 'commit'>>;
  /** Told of each attempt to set up TLS with a domain's MX. */
  onTlsOutcome?: ((outcome: TlsOutcome) => void) | undefined;
}
