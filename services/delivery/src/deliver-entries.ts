import type { Delivery, DeliveryOutcome, PreparedEmail } from '@postern/mailstore';
import { parseMessage, type Part } from '@postern/mime';
import type { Entry, Envelope } from '@postern/queue';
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

interface Copy extends Arrival {
  resendKey: string | null;
  /** What was done with it, in words. */
  story?: string;
}

/** Puts each message in each of its recipients' accounts, once: for each shard, one blob write and one transaction. */
export async function deliverEntries(worker: Worker, entries: Entry[]): Promise<TraceEvent[]> {
  const parsed = entries.map(({ envelope, content }) => ({ envelope, message: parseMessage(content) }));
  const shards = new Set(entries.flatMap(({ envelope }) => envelope.recipients.map(({ shard }) => shard)));
  const events: TraceEvent[][] = [];
  for (const shard of shards) events.push(await deliverToShard(worker, shard, parsed));
  for (const entry of entries) if (entry.envelope.forwards) events.push(await forwardForAliases(worker, entry));
  return events.flat();
}

async function deliverToShard(worker: Worker, shard: number, parsed: Parsed[]): Promise<TraceEvent[]> {
  const { mailstore } = worker;
  const here = parsed.filter(({ envelope }) => envelope.recipients.some((recipient) => recipient.shard === shard));
  const emails = await mailstore.prepare(
    { shard },
    here.map(({ message }) => message),
  );
  const copies = here.flatMap((each, index) => (emails[index] ? copiesOf(each, emails[index], shard) : []));
  const judge = await Judge.prepare(worker, copies);
  const outcomes = await mailstore.deliver(
    shard,
    copies.map((copy) => deliveryOf(worker, judge, copy)),
  );
  return copies.map((copy, index) => eventOf(copy, outcomes[index]));
}

function copiesOf({ envelope, message }: Parsed, email: PreparedEmail, shard: number): Copy[] {
  const resendKeyFor = resendKeys(message, envelope.verdict.dmarc);
  const byAccount = Map.groupBy(envelope.recipients, ({ accountId }) => accountId);
  return [...byAccount.values()].flatMap(([recipient]) =>
    recipient?.shard === shard
      ? { envelope, recipient, message, email, resendKey: resendKeyFor(recipient.address) }
      : [],
  );
}

function deliveryOf(worker: Worker, judge: Judge, copy: Copy): Delivery {
  return {
    accountId: copy.recipient.accountId,
    queueId: copy.envelope.queueId,
    resendKey: copy.resendKey,
    email: copy.email,
    async file(writer) {
      copy.story = await fileEmail(worker, writer, copy, await judge.judge(writer, copy));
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
