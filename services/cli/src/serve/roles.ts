/** Every role, and the thread that it shares when several run in one process. A role's code loads only where it runs. */
import type { Resolver } from '@postern/dns';
import type { Certificate, Metrics, Running, Settings } from '@postern/platform';
import type { Queue } from '@postern/queue';
import type { Tally } from '@postern/reports';
import { startHousekeeping, type Stores } from '@postern/stores';
import { startPublishing } from './start-publishing.ts';
import { WEBMAIL_FOLDER } from '@postern/webmail';

export interface Health {
  isReady(): Promise<boolean>;
  metrics(): Promise<string>;
}

/** What the roles of one thread share. */
export interface RoleContext extends Stores {
  metrics: Metrics;
  certificate: Certificate;
  dns: Resolver;
  tally: Tally;
  /** Of the whole process on the main thread; of this thread elsewhere. */
  health: Health;
  /** Connects on first use. */
  openQueue(): Promise<Queue>;
}

interface Role {
  /** Readers have the main thread to themselves, so that a flood of mail does not stall them. */
  thread: 'main' | 'edge' | 'work';
  start(context: RoleContext): Promise<Running>;
  /** Where it listens, by protocol, for the greeting. */
  ports?(settings: Settings): Record<string, number>;
}

const ROLES = {
  inbound: {
    thread: 'edge',
    ports: ({ smtpPort }) => ({ SMTP: smtpPort }),
    async start(context) {
      const { startInbound } = await import('@postern/inbound');
      return startInbound({ ...context, queue: await context.openQueue() });
    },
  },
  submission: {
    thread: 'edge',
    ports: ({ submissionPort, submissionsPort }) => ({ Submission: submissionPort, Submissions: submissionsPort }),
    async start(context) {
      const { startSubmission } = await import('@postern/submission');
      return startSubmission(context);
    },
  },
  delivery: {
    thread: 'work',
    async start(context) {
      const { startDelivery } = await import('@postern/delivery');
      return startDelivery({ ...context, queue: await context.openQueue() });
    },
  },
  outbound: {
    thread: 'work',
    async start(context) {
      const { startOutbound } = await import('@postern/outbound');
      return startOutbound({ ...context, onTlsOutcome: (outcome) => context.tally.tls(outcome) });
    },
  },
  indexer: {
    thread: 'main',
    async start(context) {
      const { startIndexer } = await import('@postern/indexer');
      return startIndexer(context);
    },
  },
  api: {
    thread: 'main',
    ports: ({ httpPort }) => ({ HTTP: httpPort }),
    async start(context) {
      const { startApi } = await import('@postern/api');
      return startApi({ ...context, webmailFolder: WEBMAIL_FOLDER });
    },
  },
  imap: {
    thread: 'main',
    ports: ({ imapPort, imapsPort }) => ({ IMAP: imapPort, IMAPS: imapsPort }),
    async start(context) {
      const { startImap } = await import('@postern/imap');
      return startImap(context);
    },
  },
  publish: {
    thread: 'work',
    start: async (context) => startPublishing(context),
  },
  housekeeping: {
    thread: 'work',
    start: async (context) => startHousekeeping(context),
  },
} satisfies Record<string, Role>;

export type RoleName = keyof typeof ROLES;

export const ROLE_NAMES = Object.keys(ROLES).filter((name): name is RoleName => name in ROLES);

export function roleOf(name: RoleName): Role {
  return ROLES[name];
}
