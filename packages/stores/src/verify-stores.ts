import type { Copy, Fault } from '@postern/mailstore';
import { OutboxAudit, relayTrace } from '@postern/outbox';
import type { Queue, QueuedMessage } from '@postern/queue';
import type { TraceEvent } from '@postern/trace';
import type { Stores } from './open-stores.ts';
import { holdingObjects } from './shard-list.ts';

export interface Verification {
  /** How many messages the record of acceptance holds. */
  accepted: number;
  faults: (Fault & { queueId?: string })[];
}

/** Checks the promise that a 250 is never lost, and all that is derived. Mail may flow meanwhile. */
export function verifyStores(stores: Stores, queue: Queue): Promise<Verification> {
  return holdingObjects(stores.mailstore, () => findFaults(stores, queue));
}

async function findFaults({ mailstore, trace, outbox }: Stores, queue: Queue): Promise<Verification> {
  await relayTrace({ mailstore, trace });
  const outstanding = new Map<string, TraceEvent>();
  const sent = new OutboxAudit(outbox.parts);
  const unforwarded = new Map<string, TraceEvent>();
  let accepted = 0;
  for await (const events of trace.all()) {
    const acceptances = events.filter(({ kind }) => kind === 'accepted');
    const undelivered = new Set(
      (await mailstore.findUndelivered(acceptances.flatMap(copiesOwed))).map(({ queueId }) => queueId),
    );
    for (const event of acceptances)
      if (event.queueId && undelivered.has(event.queueId)) outstanding.set(event.queueId, event);
    for (const event of acceptances) if (event.queueId && owesForward(event)) unforwarded.set(event.queueId, event);
    for (const event of events) {
      if (isDisposal(event)) outstanding.delete(event.queueId ?? '');
      if (isDisposal(event) || event.kind === 'forwarded') unforwarded.delete(event.queueId ?? '');
    }
    accepted += acceptances.length;
    await sent.see(events);
  }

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
  return { accepted: accepted + sent.submitted, faults: [...faults, ...sent.faults(), ...(await mailstore.verify())] };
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
