import { flushCompileCache } from 'node:module';
import { watchCertificate } from '@postern/certificates';
import { resolverFor } from '@postern/dns';
import { formatMetrics, Metrics, type MetricsSnapshot, type Running } from '@postern/platform';
import type { Queue } from '@postern/queue';
import { Tally } from '@postern/reports';
import { outgoingScreen } from '@postern/spam';
import { openQueue, type Stores } from '@postern/stores';
import { releaseMemoryWhenIdle } from './release-memory.ts';
import { type Health, type RoleName, roleOf } from './roles.ts';

/** The roles of one thread, as seen from the main thread. */
export interface RoleGroup extends Running {
  /** Rejects if the group cannot do its work. */
  check(): Promise<void>;
  snapshot(): Promise<MetricsSnapshot>;
}

/** Starts roles on this thread. If one fails to start, those before it are closed. */
export async function startRoles(stores: Stores, names: RoleName[], processHealth?: Health): Promise<RoleGroup> {
  const { settings } = stores;
  const metrics = new Metrics();
  let queue: Promise<Queue> | undefined;
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(() =>
    queue?.then(
      (opened) => opened.close(),
      () => {},
    ),
  );

  const context = {
    ...stores,
    metrics,
    certificate: cleanUp.adopt(await watchCertificate(stores), (watch) => watch.close()).certificate,
    dns: resolverFor(settings),
    tally: cleanUp.adopt(new Tally(stores), (tally) => tally.close()),
    health: processHealth ?? {
      isReady: async () => true,
      metrics: async () => formatMetrics([await metrics.snapshot()]),
    },
    openQueue: () =>
      (queue ??= openQueue(stores).catch((error: unknown) => {
        // Its store may be back for the next caller.
        queue = undefined;
        throw error;
      })),
  };
  stores.outbox.screenWith(outgoingScreen(stores));
  for (const name of names) cleanUp.adopt(await roleOf(name).start(context), (role) => role.close());

  // Node saves compiled code only at a clean exit, and a start after a crash is the one that should be quick.
  flushCompileCache();
  releaseMemoryWhenIdle();

  const running = cleanUp.move();
  return {
    check: async () => (await queue)?.checkConnected(),
    snapshot: () => metrics.snapshot(),
    close: () => running.disposeAsync(),
  };
}
