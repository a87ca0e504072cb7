/** The operator's one view of mail on its way: inbound, parked and outbound. The command line and the API share it. */
import { readBlobs } from '@postern/blobs';
import {
  canonicalAddress,
  isOutage,
  parseAddress,
  PosternError,
  storableText,
  StoreUnavailable,
  theRow,
} from '@postern/platform';
import { type Disposal, disposeOf, listQueued, type QueuedMessage, readQueued } from '@postern/queue';
import { findEntry } from './entries.ts';
import { LOCAL } from './model.ts';
import { actOnOutbox, findMatches, type QueueAction } from './operate.ts';
import type { Outbox } from './outbox.ts';
import { parseQueueQuery, type QueueQuery, readQueueId, type Selection } from './queue-filter.ts';
import { addressesOf, type MessageView, viewOfInbound, viewOfOutbound } from './queue-view.ts';
import { composeReport, OPERATOR_GAVE_UP } from './report.ts';

const INBOUND: Record<QueueAction, { from: string[]; event: Disposal['event'] }> = {
  retry: { from: ['queued', 'deferred', 'parked'], event: 'retried' },
  hold: { from: ['queued', 'deferred'], event: 'held' },
  release: { from: ['held', 'parked'], event: 'released' },
  bounce: { from: ['queued', 'deferred', 'held', 'parked'], event: 'bounced' },
  remove: { from: ['queued', 'deferred', 'held', 'parked'], event: 'removed' },
};
const MAX_SAMPLE = 100;

export interface ActionOptions {
  /** Must be set to act without any condition. */
  all?: boolean | undefined;
  dryRun?: boolean | undefined;
  reason?: string | undefined;
}

export interface ActionResult {
  messages: number;
  recipients: number;
  /** Inbound and forwarded messages that were not bounced, since their sender may be forged. */
  unbounceable: number;
  /** The first hundred. */
  queueIds: string[];
}

export class QueueDesk {
  readonly #outbox: Outbox;

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  /** The oldest waiting messages that match. The outgoing mail of `shardsDown` is not among them. */
  async list(
    query: QueueQuery,
    limit: number,
  ): Promise<{ messages: MessageView[]; hasMore: boolean; shardsDown?: number[] }> {
    const { parts } = this.#outbox;
    const selection = parseQueueQuery(query);
    const found: MessageView[] = [];
    for await (const message of this.#inbound(selection)) if (found.push(viewOfInbound(message)) > limit) break;

    for (const { shard } of selection.direction === 'inbound' ? [] : parts.mailstore.shards.up()) {
      let count = 0;
      for await (const page of findMatches(parts, shard, selection, Math.min(limit + 1, 2000))) {
        const waiting = page.filter(({ recipients }) => recipients.length > 0);
        found.push(...waiting.map(({ entry, recipients }) => viewOfOutbound(entry, recipients)));
        if ((count += waiting.length) > limit) break;
      }
    }
    const messages = found.sort((a, b) => (a.queueId < b.queueId ? -1 : 1)).slice(0, limit);
    const shardsDown = this.#shardsMissedBy(selection);
    return { messages, hasMore: found.length > limit, ...(shardsDown.length > 0 && { shardsDown }) };
  }

  /** A message that waits, or one that we sent in the past week. */
  async show(id: string): Promise<MessageView> {
    const queueId = readQueueId(id);
    const entry = await findEntry(this.#outbox.parts, queueId);
    const outbound = entry && viewOfOutbound(entry);
    for await (const message of this.#inbound({ ids: [queueId] })) {
      // Submitted mail for our own users goes on in the inbound queue under the same id.
      const inbound = viewOfInbound(message);
      const others = outbound?.recipients.filter(({ address }) => !inbound.to.includes(address)) ?? [];
      return { ...inbound, recipients: [...inbound.recipients, ...others] };
    }
    if (outbound) return outbound;
    throw this.#notQueued(queueId);
  }

  /** The bytes of a message that waits. Outbound mail is signed only as it leaves. */
  async content(id: string): Promise<Buffer> {
    const queueId = readQueueId(id);
    for await (const { batchId } of this.#inbound({ ids: [queueId] })) {
      const entry = (await readQueued(this.#spool(), batchId)).find(({ envelope }) => envelope.queueId === queueId);
      if (entry) return entry.content;
    }
    const entry = await findEntry(this.#outbox.parts, queueId);
    if (!entry?.blob) throw this.#notQueued(queueId);
    return theRow(await readBlobs(this.#outbox.parts.mailstore.shelf(entry.shard), [entry.blob]));
  }

  async act(action: QueueAction, query: QueueQuery, options: ActionOptions = {}): Promise<ActionResult> {
    const selection = parseQueueQuery(query);
    if (!options.all && Object.values(selection).every((condition) => condition === undefined)) {
      throw new PosternError('badFilter', 'Name the mail: give queue ids or a filter, or ask for all of it.');
    }
    const reason = options.reason === undefined ? undefined : storableText(options.reason.slice(0, 500));
    const result: ActionResult = { messages: 0, recipients: 0, unbounceable: 0, queueIds: [] };
    const count = (queueId: string, recipients: number) => {
      result.messages++;
      result.recipients += recipients;
      if (result.queueIds.length < MAX_SAMPLE) result.queueIds.push(queueId);
    };

    const { from: states, event } = INBOUND[action];
    const inbound = (await Array.fromAsync(this.#inbound(selection))).filter(({ state }) => states.includes(state));
    const chosen = inbound.filter(({ verdict }) => action !== 'bounce' || verdict.isReturnPathAuthenticated);
    result.unbounceable = inbound.length - chosen.length;

    // The outbox goes first, so that the bounces of inbound mail are not themselves acted on.
    if (selection.direction !== 'inbound') {
      for await (const page of actOnOutbox(this.#outbox.parts, action, selection, {
        isDryRun: options.dryRun,
        reason,
        onUnbounceable: () => result.unbounceable++,
      })) {
        for (const { entry, recipients } of page) count(entry.queueId, recipients.length);
      }
    }
    for (const [batchId, group] of Map.groupBy(chosen, (message) => message.batchId)) {
      if (!options.dryRun && !(await this.#dispose(batchId, group, event, reason))) continue;
      for (const message of group) count(message.queueId, addressesOf(message).length);
    }
    const missed = result.messages === selection.ids?.length ? [] : this.#shardsMissedBy(selection);
    if (missed.length === 0) return result;
    const outcome = `${result.messages} messages elsewhere ${options.dryRun ? 'match' : 'were dealt with'}`;
    throw new StoreUnavailable(
      `database of shard ${missed.join(', ')}`,
      `its outgoing mail is as it was, and ${outcome}`,
    );
  }

  #shardsMissedBy({ direction }: Selection): number[] {
    return direction === 'inbound' ? [] : this.#outbox.parts.mailstore.shards.down();
  }

  /** It is not known to be gone while any shard is down. */
  #notQueued(queueId: string): PosternError {
    const down = this.#shardsMissedBy({});
    if (down.length > 0) return new StoreUnavailable(`database of shard ${down.join(', ')}`, `${queueId} may be there`);
    return new PosternError(
      'noSuchMessage',
      `${queueId} is not in the queue. \`postern trace ${queueId}\` tells its story.`,
    );
  }

  #spool() {
    const { database, masterKey, trace, mailstore } = this.#outbox.parts;
    return { database, masterKey, trace, objects: mailstore.shelf(0).objects };
  }

  async *#inbound(selection: Selection): AsyncGenerator<QueuedMessage> {
    if (selection.direction === 'outbound') return;
    for await (const message of listQueued(this.#outbox.parts.database)) if (matches(selection, message)) yield message;
  }

  /** A bounce is queued first, under an id that makes a second try harmless, so a crash in between loses nothing. */
  async #dispose(batchId: string, group: QueuedMessage[], event: Disposal['event'], reason?: string): Promise<boolean> {
    const { settings } = this.#outbox.parts;
    const spool = this.#spool();
    if (event === 'bounced') {
      const entries = await readQueued(spool, batchId).catch((error: unknown) => {
        if (isOutage(error)) throw error;
      });
      for (const message of entries?.length === 0 ? [] : group) {
        const { queueId, from: sender, receivedAt: since, messageId } = message;
        const addresses = addressesOf(message);
        const domain = parseAddress(addresses[0] ?? '')?.domain ?? settings.hostname;
        const fate = {
          status: '5.0.0',
          reply: `${OPERATOR_GAVE_UP} ${reason ?? ''}`,
          dsn: null,
          host: null,
          attemptedAt: null,
        };
        const report = {
          action: 'failed' as const,
          message: { queueId, sender, acceptedAt: since, details: { domain, messageId } },
          recipients: addresses.map((address) => ({ address, since, ...fate })),
        };
        const original = entries?.find(({ envelope }) => envelope.queueId === queueId)?.content ?? Buffer.alloc(0);
        await this.#outbox.sendAsServer(
          { ...composeReport(settings.hostname, report, original), domain },
          `${queueId}B`,
        );
      }
    }
    const queueIds = group.map(({ queueId }) => queueId);
    return disposeOf(spool, batchId, queueIds, { event, reason: reason ?? 'By the operator' });
  }
}

function matches(selection: Selection, message: QueuedMessage): boolean {
  const { ids, destination, sender, states, acceptedBefore = Infinity, acceptedAfter = 0 } = selection;
  const from = canonicalAddress(message.from) ?? message.from;
  const isFor = (address: string) => destination === LOCAL || parseAddress(address)?.domain === destination;
  return (
    (ids?.includes(message.queueId) ?? true) &&
    (states?.includes(message.state) ?? true) &&
    (destination === undefined || addressesOf(message).some(isFor)) &&
    (sender === undefined || (sender.startsWith('@') ? from.endsWith(sender) : from === sender)) &&
    message.receivedAt < acceptedBefore &&
    message.receivedAt >= acceptedAfter
  );
}
