/** Passes mail on to the outside targets of aliases, and the bounces of forwarded mail back to its senders. */
import { parseMessage, summarize } from '@postern/mime';
import { parseAddress, shortHash } from '@postern/platform';
import type { Entry } from '@postern/queue';
import { examine, verdictOf } from '@postern/spam';
import type { TraceEvent } from '@postern/trace';
import type { Worker } from './arrival.ts';

const JUNK = 'It was judged to be junk, which is never forwarded.';

/** The forward's queue id follows from the entry, so a job that runs again queues nothing. */
export async function forwardForAliases(worker: Worker, entry: Entry): Promise<TraceEvent[]> {
  const { queueId, from, verdict, requireTls, forwards = [] } = entry.envelope;
  const [first] = forwards;
  if (!first) return [];
  const targets = [...new Set(forwards.map(({ target }) => target))];
  const id = await worker.outbox.sendAsServer(
    {
      kind: 'forward',
      domain: parseAddress(first.address)?.domain ?? worker.outbox.parts.settings.hostname,
      sender: from,
      recipients: targets.map((address) => ({ address })),
      content: entry.content,
      options: { isSenderUnproven: from !== '' && !verdict.isReturnPathAuthenticated, requireTls },
      // It has been answered with 250 and may have no other copy, so it is kept for the operator.
      holdReason: (await isJunk(worker, entry)) ? JUNK : undefined,
    },
    forwardIdOf(queueId, targets),
  );
  const to = forwards.map(({ address }) => address);
  return [{ at: Date.now(), kind: 'forwarded', queueId, to, detail: `To ${targets.join(', ')} as ${id}` }];
}

/** It opens with the original's id, and is no longer if a forward is forwarded again. */
function forwardIdOf(queueId: string, targets: string[]): string {
  const mark = shortHash(queueId + targets.join()) % 36 ** 5;
  return `${queueId.slice(0, 18)}F${mark.toString(36).toUpperCase()}`;
}

async function isJunk({ site, log }: Worker, { envelope, content }: Entry): Promise<boolean> {
  const { verdict, queueId } = envelope;
  if (verdict.isLocal) return false;
  try {
    const message = parseMessage(content);
    const { sender, reasons } = examine(await site.knowledge(), message, summarize(message), verdict);
    return verdictOf(sender, reasons).isJunk;
  } catch (err) {
    log.error({ err, queueId }, 'message not judged');
    return verdict.isQuarantined;
  }
}
