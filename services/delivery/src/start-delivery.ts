import type { Mailstore } from '@postern/mailstore';
import type { Log, Metrics, Running } from '@postern/platform';
import type { Queue } from '@postern/queue';
import { ActiveFilters } from '@postern/sieve';
import { deliverEntries } from './deliver-entries.ts';

export interface DeliveryDeps {
  log: Log;
  metrics: Metrics;
  mailstore: Mailstore;
  queue: Queue;
}

/** Takes batches from the queue until closed. Any number of workers may run. */
export function startDelivery(deps: DeliveryDeps): Running {
  const { log, metrics, queue } = deps;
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

  const worker = { ...deps, filters: new ActiveFilters() };
  return queue.consume(async (entries) => {
    const events = await deliverEntries(worker, entries);
    for (const { kind, queueId, to } of events) {
      copies.inc({ outcome: kind });
      log.debug({ queueId, to }, kind);
    }
    for (const { envelope } of entries) delay.observe((Date.now() - envelope.receivedAt) / 1000);
    return events;
  });
}
