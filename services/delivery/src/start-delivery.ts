import { type Database, type Metrics, repeat, type Running, together } from '@postern/platform';
import type { Queue } from '@postern/queue';
import { ActiveFilters } from '@postern/sieve';
import { PersonalModels, SenderVolumes, Site, startLearning } from '@postern/spam';
import type { Worker } from './arrival.ts';
import { deliverEntries } from './deliver-entries.ts';

const VOLUMES_FLUSH_MS = 60_000;

export interface DeliveryDeps extends Pick<Worker, 'log' | 'directory' | 'mailstore' | 'outbox'> {
  database: Database;
  metrics: Metrics;
  queue: Queue;
}

/** Delivers queued mail, and learns from what users move to and from Junk, until closed. Any number of workers may run. */
export async function startDelivery(deps: DeliveryDeps): Promise<Running> {
  const { log, database, mailstore } = deps;
  const site = new Site(deps);
  const volumes = new SenderVolumes();
  await site.watch();

  return together([
    await startLearning(mailstore, site.model, log),
    repeat(log, 'counting senders', VOLUMES_FLUSH_MS, () => volumes.flush(database)),
    consumeQueue(deps, { ...deps, site, volumes, filters: new ActiveFilters(), personalModels: new PersonalModels() }),
  ]);
}

function consumeQueue({ log, metrics, queue }: DeliveryDeps, worker: Worker): Running {
  const copies = metrics.counter('deliveries_total', "Recipients' copies, by outcome", ['outcome']);
  const delay = metrics.timer('delivery_delay_seconds', 'From acceptance to the mailbox');
  metrics.gauge(
    'queue_messages',
    'Accepted messages that wait for delivery',
    async () => (await queue.measure()).waiting,
  );
  metrics.gauge(
    'queue_parked_messages',
    'Messages that wait for the operator',
    async () => (await queue.measure()).parked,
  );
  metrics.gauge(
    'queue_oldest_due_seconds',
    'Age of the oldest due message',
    async () => (await queue.measure()).oldestDueSeconds,
  );

  return queue.consume(
    async (entries) => {
      const delivered = await deliverEntries(worker, entries);
      for (const { kind, queueId, to } of delivered.events) {
        copies.inc({ outcome: kind });
        log.debug({ queueId, to }, kind);
      }
      const unfinished = new Set(delivered.postponed.map(({ envelope }) => envelope.queueId));
      for (const { envelope } of entries) {
        if (!unfinished.has(envelope.queueId)) delay.observe((Date.now() - envelope.receivedAt) / 1000);
      }
      return delivered;
    },
    () => worker.mailstore.shards.down(),
  );
}
