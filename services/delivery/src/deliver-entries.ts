import type { Delivery, DeliveryOutcome, Mailstore, PreparedEmail } from '@postern/mailstore';
import { parseMessage, type Part } from '@postern/mime';
import type { Entry, Envelope, Recipient } from '@postern/queue';
import type { ActiveFilters } from '@postern/sieve';
import type { TraceEvent } from '@postern/trace';
import { fileEmail } from './file-email.ts';
import { resendKeys } from './resend-key.ts';

/** What a worker delivers with. */
export interface Worker {
  mailstore: Mailstore;
  filters: ActiveFilters;
}

interface Parsed {
  envelope: Envelope;
  message: Part;
}

/** One account's copy, and the story that it will have. */
interface Copy extends Delivery {
  recipient: Recipient;
  story?: string;
}

/** Puts each message in each of its recipients' accounts, once: for each shard, one blob write and one transaction. */
export async function deliverEntries(worker: Worker, entries: Entry[]): Promise<TraceEvent[]> {
  const parsed = entries.map(({ envelope, content }) => ({ envelope, message: parseMessage(content) }));
  const shards = new Set(entries.flatMap(({ envelope }) => envelope.recipients.map(({ shard }) => shard)));
  const events: TraceEvent[][] = [];
  for (const shard of shards) events.push(await deliverToShard(worker, shard, parsed));
  return events.flat();
}

async function deliverToShard(worker: Worker, shard: number, parsed: Parsed[]): Promise<TraceEvent[]> {
  const { mailstore } = worker;
  const here = parsed.filter(({ envelope }) => envelope.recipients.some((recipient) => recipient.shard === shard));
  const emails = await mailstore.prepare(
    { shard },
    here.map(({ message }) => message),
  );
  const copies = here.flatMap((each, index) => (emails[index] ? copiesOf(worker, each, emails[index], shard) : []));
  const outcomes = await mailstore.deliver(shard, copies);
  return copies.map((copy, index) => eventOf(copy, outcomes[index]));
}

function copiesOf(worker: Worker, { envelope, message }: Parsed, email: PreparedEmail, shard: number): Copy[] {
  const resendKeyFor = resendKeys(message, envelope.verdict.dmarc);
  const byAccount = Map.groupBy(envelope.recipients, ({ accountId }) => accountId);
  return [...byAccount.values()].flatMap(([recipient]) => {
    if (recipient?.shard !== shard) return [];
    const copy: Copy = {
      accountId: recipient.accountId,
      queueId: envelope.queueId,
      resendKey: resendKeyFor(recipient.address),
      email,
      recipient,
      async file(writer) {
        copy.story = await fileEmail(writer, { envelope, recipient, message, email }, await worker.filters.of(writer));
      },
    };
    return copy;
  });
}

function eventOf({ queueId, accountId, recipient, story }: Copy, outcome: DeliveryOutcome | undefined): TraceEvent {
  const event = { at: Date.now(), queueId, to: [recipient.address], accountIds: [accountId] };
  if (outcome === 'resend') return { ...event, kind: 'repeat', detail: 'The account already has this message' };
  if (outcome === 'noAccount') return { ...event, kind: 'dropped', detail: 'The account was deleted before delivery' };
  return { ...event, kind: 'delivered', detail: story };
}
