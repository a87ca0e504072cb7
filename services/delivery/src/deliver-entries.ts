import { AccountsMoving, type Delivery, type DeliveryOutcome, type PreparedEmail } from '@postern/mailstore';
import { parseMessage, type Part } from '@postern/mime';
import { isOutage } from '@postern/platform';
import type { Delivered, Entry, Envelope, Recipient } from '@postern/queue';
import type { TraceEvent } from '@postern/trace';
import type { Arrival, Worker } from './arrival.ts';
import { fileEmail } from './file-email.ts';
import { forwardForAliases } from './forward-for-aliases.ts';
import { Judge } from './judge.ts';
import { resendKeys } from './resend-key.ts';

interface Parsed {
  envelope: Envelope;
  message: Part;
}

interface Round {
  worker: Worker;
  parsed: Parsed[];
  events: TraceEvent[];
  waiting: Set<Recipient>;
}

interface Copy extends Arrival {
  resendKey: string | null;
  /** What was done with it, in words. */
  story?: string;
}

/**
 * Puts each message in each of its recipients' accounts, once: for each shard, one blob write and one transaction. The
 * copies for a shard that is down, or for an account that is being moved, are handed back.
 */
export async function deliverEntries(worker: Worker, entries: Entry[]): Promise<Delivered> {
  const parsed = entries.map(({ envelope, content }) => ({ envelope, message: parseMessage(content) }));
  const round: Round = { worker, parsed, events: [], waiting: new Set() };
  await deliverTo(
    round,
    entries.flatMap(({ envelope }) => envelope.recipients),
  );
  for (const entry of entries)
    if (entry.envelope.forwards) round.events.push(...(await forwardForAliases(worker, entry)));
  const { events, waiting } = round;
  return { events, postponed: waiting.size === 0 ? [] : entries.flatMap((entry) => remainderOf(entry, waiting)) };
}

async function deliverTo(round: Round, recipients: Recipient[]): Promise<void> {
  const byShard = Map.groupBy(recipients, ({ shard }) => shard);
  const outcomes = await Promise.allSettled([...byShard].map(([shard, here]) => deliverOrWait(round, shard, here)));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

async function deliverOrWait(round: Round, shard: number, recipients: Recipient[]): Promise<void> {
  const { worker, events, waiting } = round;
  try {
    events.push(...(await worker.mailstore.shards.on(shard, () => deliverToShard(round, shard, new Set(recipients)))));
  } catch (error) {
    if (error instanceof AccountsMoving) {
      for (const recipient of recipients) {
        const place = error.places.get(recipient.accountId);
        if (place === null) waiting.add(recipient);
        else recipient.shard = place ?? shard;
      }
      return deliverTo(
        round,
        recipients.filter((recipient) => !waiting.has(recipient)),
      );
    }
    // Without the main database the queue itself waits.
    if (shard === 0 || !isOutage(error)) throw error;
    for (const recipient of recipients) waiting.add(recipient);
  }
}

async function deliverToShard({ worker, parsed }: Round, shard: number, wanted: Set<Recipient>): Promise<TraceEvent[]> {
  const { mailstore } = worker;
  const here = parsed.filter(({ envelope }) => envelope.recipients.some((recipient) => wanted.has(recipient)));
  const emails = await mailstore.prepare(
    { shard },
    here.map(({ message }) => message),
  );
  const copies = here.flatMap((each, index) => (emails[index] ? copiesOf(each, emails[index], wanted) : []));
  const judge = await Judge.prepare(worker, copies);
  const outcomes = await mailstore.deliver(
    shard,
    copies.map((copy) => deliveryOf(worker, judge, copy)),
  );
  return copies.map((copy, index) => eventOf(copy, outcomes[index]));
}

function remainderOf({ envelope: { forwards: _, ...envelope }, content }: Entry, waiting: Set<Recipient>): Entry[] {
  const recipients = envelope.recipients.filter((recipient) => waiting.has(recipient));
  return recipients.length > 0 ? [{ envelope: { ...envelope, recipients }, content }] : [];
}

function copiesOf({ envelope, message }: Parsed, email: PreparedEmail, wanted: Set<Recipient>): Copy[] {
  const resendKeyFor = resendKeys(message, envelope.verdict.dmarc);
  const here = envelope.recipients.filter((recipient) => wanted.has(recipient));
  return [...Map.groupBy(here, ({ accountId }) => accountId).values()].flatMap(([recipient]) =>
    recipient ? { envelope, recipient, message, email, resendKey: resendKeyFor(recipient.address) } : [],
  );
}

function deliveryOf(worker: Worker, judge: Judge, copy: Copy): Delivery {
  return {
    accountId: copy.recipient.accountId,
    queueId: copy.envelope.queueId,
    resendKey: copy.resendKey,
    email: copy.email,
    async file(writer) {
      const filed = await fileEmail(worker, writer, copy, await judge.judge(writer, copy));
      copy.story = filed.story;
      return filed;
    },
  };
}

function eventOf({ envelope, recipient, story }: Copy, outcome: DeliveryOutcome | undefined): TraceEvent {
  const event = {
    at: Date.now(),
    queueId: envelope.queueId,
    to: [recipient.address],
    accountIds: [recipient.accountId],
  };
  if (outcome === 'resend') return { ...event, kind: 'repeat', detail: 'The account already has this message' };
  if (outcome === 'noAccount') return { ...event, kind: 'dropped', detail: 'The account was deleted before delivery' };
  return { ...event, kind: 'delivered', detail: story };
}
