import type { Copy, Fault } from '@postern/mailstore';
import { OutboxAudit, relayTrace } from '@postern/outbox';
import { findLostBatches, type Queue, type QueuedMessage } from '@postern/queue';
import type { TraceEvent } from '@postern/trace';
import type { Stores } from './open-stores.ts';
import { holdingObjects } from './shard-list.ts';

export interface Verification {
  /** How many messages the record of acceptance holds. */
  accepted: number;
  faults: (Fault & { queueId?: string })[];
}

/** Acceptances by queue id: those that lack a receipt, and those whose forward has not been seen. */
interface Owed {
  outstanding: Map<string, TraceEvent>;
  unforwarded: Map<string, TraceEvent>;
  accepted: number;
}

/** Checks the promise that a 250 is never lost, and all that is derived. Mail may flow meanwhile. */
export function verifyStores(stores: Stores, queue: Queue): Promise<Verification> {
  return holdingObjects(stores.mailstore, () => findFaults(stores, queue));
}

async function findFaults(stores: Stores, queue: Queue): Promise<Verification> {
  const { mailstore, trace, outbox } = stores;
  await relayTrace({ mailstore, trace });
  const sent = new OutboxAudit(outbox.parts);
  const { outstanding, unforwarded, accepted } = await readRecord(stores, sent);

  // A message leaves the queue only after its receipts commit, so receipts are read again after the queue.
  const queued = new Map<string, QueuedMessage>();
  for await (const message of queue.list()) queued.set(message.queueId, message);
  const batchIds = [...queued.values()].filter(({ state }) => state === 'queued').map(({ batchId }) => batchId);
  const jobless = new Set(await queue.findJobless([...new Set(batchIds)]));
  const undelivered = await mailstore.findUndelivered([...outstanding.values()].flatMap(copiesOwed));

  const suspects = new Set([...undelivered.map(({ queueId }) => queueId), ...unforwarded.keys()]);
  for (const queueId of suspects.difference(queued)) {
    // Its story may have ended since the trace was read.
    const story = await trace.find([queueId], 1);
    const isForwarded =
      !undelivered.some((copy) => copy.queueId === queueId) && story.some(({ kind }) => kind === 'forwarded');
    if (isForwarded || story.some(isDisposal)) suspects.delete(queueId);
  }

  const faults = [...suspects].flatMap((queueId) => {
    const name = describe(queueId, outstanding.get(queueId) ?? unforwarded.get(queueId));
    const batchId = queued.get(queueId)?.batchId;
    if (batchId === undefined)
      return { queueId, problem: `${name} was accepted, and is not delivered, queued, bounced or parked.` };
    if (!jobless.has(batchId)) return [];
    return {
      queueId,
      problem: `${name} has lost its job. Its bytes are safe, and a delivery worker will queue it again.`,
    };
  });
  const unreadable = await findWithoutBytes(stores, [...queued.values()]);
  return {
    accepted: accepted + sent.submitted,
    faults: [...faults, ...unreadable, ...sent.faults(), ...(await mailstore.verify())],
  };
}

async function findWithoutBytes(stores: Stores, queued: QueuedMessage[]): Promise<Verification['faults']> {
  const lost = await findLostBatches(stores);
  return queued
    .filter(({ batchId }) => lost.has(batchId))
    .map(({ queueId }) => ({ queueId, problem: `Message ${queueId} is in the queue, and its bytes are missing.` }));
}

async function readRecord({ mailstore, trace }: Stores, sent: OutboxAudit): Promise<Owed> {
  const owed: Owed = { outstanding: new Map(), unforwarded: new Map(), accepted: 0 };
  for await (const events of trace.all()) {
    const acceptances = events.filter(({ kind }) => kind === 'accepted');
    const missingCopies = await mailstore.findUndelivered(acceptances.flatMap(copiesOwed));
    const undelivered = new Set(missingCopies.map(({ queueId }) => queueId));
    for (const event of acceptances) {
      if (!event.queueId) continue;
      if (undelivered.has(event.queueId)) owed.outstanding.set(event.queueId, event);
      if (owesForward(event)) owed.unforwarded.set(event.queueId, event);
    }
    for (const event of events) {
      if (!event.queueId) continue;
      if (isDisposal(event)) owed.outstanding.delete(event.queueId);
      if (isDisposal(event) || event.kind === 'forwarded') owed.unforwarded.delete(event.queueId);
    }
    owed.accepted += acceptances.length;
    await sent.see(events);
  }
  return owed;
}

/** The operator gave up on inbound mail. The same events of outgoing mail name no accounts. */
function isDisposal({ kind, accountIds }: TraceEvent): boolean {
  return (kind === 'bounced' || kind === 'removed') && accountIds !== undefined;
}

/** An acceptance lists an address for each account, and then one for each forward. */
function owesForward({ to = [], accountIds = [] }: TraceEvent): boolean {
  return to.length > accountIds.length;
}

function copiesOwed({ queueId, accountIds = [] }: TraceEvent): Copy[] {
  return queueId === undefined ? [] : accountIds.map((accountId) => ({ accountId, queueId }));
}

function describe(queueId: string, event: TraceEvent | undefined): string {
  return `Message ${queueId} from <${event?.from}> to ${event?.to?.join(', ')}`;
}
