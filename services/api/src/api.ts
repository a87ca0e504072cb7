import type { Directory } from '@postern/directory';
import type { Resolver } from '@postern/dns';
import type { Mailstore } from '@postern/mailstore';
import type { Outbox } from '@postern/outbox';
import type { Certificate, Log, MasterKey, Metrics, Settings } from '@postern/platform';
import type { Search } from '@postern/search';
import type { WebPush } from '@postern/push';
import type { Targets } from '@postern/targets';
import type { Trace } from '@postern/trace';
import type { Health } from './http/probes.ts';
import type { Tickets } from './http/tickets.ts';
import type { Registry } from './jmap/registry.ts';
import type { LoginWatch } from './push/follow-states.ts';

export interface ApiDeps {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  directory: Directory;
  mailstore: Mailstore;
  outbox: Outbox;
  search: Search;
  masterKey: MasterKey;
  certificate: Certificate;
  dns: Resolver;
  health: Health;
  trace: Trace;
  /** The webmail's built files. */
  webmailFolder: string;
}

/** What every route and method can reach. */
export interface Api extends ApiDeps {
  registry: Registry;
  tickets: Tickets;
  targets: Targets;
  webPush: WebPush;
  /** Has the event `change` when this node has changed a push subscription. */
  subscriptionChanges: EventTarget;
  /** One for each login that has a push connection to this node. */
  loginWatches: Map<string, LoginWatch>;
  /** Aborted when the server starts to drain. Whatever holds a connection open must then end it. */
  draining: AbortSignal;
}
