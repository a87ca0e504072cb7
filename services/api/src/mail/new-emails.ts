/**
 * What Email/set, Email/import and Email/copy share. Messages are made and stored first, a few megabytes at a time, and
 * only then is the account locked to add them.
 */
import {
  type AccountWriter,
  type EmailState,
  holdingMessages,
  mailboxIds,
  type PreparedEmail,
} from '@postern/mailstore';
import { exceededLimit, type Part, parseMessage } from '@postern/mime';
import type { z } from 'zod';
import { invalidProperties, SetError } from '../jmap/errors.ts';
import { type AccountCall, parseId } from '../jmap/method.ts';
import { selectRecord } from '../jmap/standard-get.ts';
import type { Editor } from '../jmap/standard-set.ts';
import { type JsonObject, orDefault, stringSet, utcDate } from '../jmap/values.ts';
import { LIMITS } from '../limits.ts';
import { metadataProperties } from './email-properties.ts';

/** How much is stored together. */
const BATCH = { bytes: 4 * 2 ** 20, emails: 64 };

export const placementShape = {
  mailboxIds: stringSet,
  keywords: orDefault(stringSet, []),
  receivedAt: utcDate.nullish(),
};

type Placement = z.output<z.ZodObject<typeof placementShape>> & { prefix?: string };

/** A checked record, whose message is not yet in memory. */
export interface EmailPlan {
  /** Roughly the message's size. */
  bytes: number;
  make(): Promise<Buffer>;
  /** May refuse the message with a `SetError`. */
  place(message: Part): Placement;
}

/** By creation id. */
export type NewEmails = Map<string, { prepared: PreparedEmail; placement: Placement } | SetError>;

/** `plan` refuses a record by throwing a `SetError`. */
export async function prepareNewEmails(
  call: AccountCall,
  records: [creationId: string, JsonObject][],
  plan: (record: JsonObject) => Promise<EmailPlan>,
): Promise<NewEmails> {
  const emails: NewEmails = new Map();
  if (records.length === 0) return emails;
  const refuse = (creationId: string) => (error: unknown) => {
    if (!(error instanceof SetError)) throw error;
    emails.set(creationId, error);
  };
  // The write has the last word on the quota. This keeps bytes that cannot fit from being stored at all.
  let room = call.account.quotaBytes - (await call.reader.state()).usedBytes;

  async function store(batch: [string, EmailPlan][]): Promise<void> {
    const made = await Promise.all(batch.map(([id, each]) => makeMessage(id, each).catch(refuse(id))));
    const accepted = [];
    for (const each of made) {
      if (!each) continue;
      if (each.message.raw.length > room) {
        emails.set(each.creationId, new SetError('overQuota', 'The account is over its quota.'));
        continue;
      }
      room -= each.message.raw.length;
      accepted.push(each);
    }
    const messages = accepted.map(({ message }) => message);
    for (const [index, prepared] of (await call.api.mailstore.prepare(call.account, messages)).entries()) {
      const source = accepted[index];
      if (source) emails.set(source.creationId, { prepared, placement: source.placement });
    }
  }

  let batch: [string, EmailPlan][] = [];
  let bytes = 0;
  for (const [index, [creationId, record]] of records.entries()) {
    const planned = await plan(record).catch(refuse(creationId));
    if (planned) batch.push([creationId, planned]);
    bytes += planned?.bytes ?? 0;
    if (bytes < BATCH.bytes && batch.length < BATCH.emails && index < records.length - 1) continue;
    const full = batch;
    await holdingMessages(bytes, () => store(full));
    [batch, bytes] = [[], 0];
  }
  return emails;
}

async function makeMessage(creationId: string, plan: EmailPlan) {
  const raw = await plan.make();
  if (raw.length > LIMITS.messageBytes) throw messageTooLarge();
  const exceeded = exceededLimit(raw);
  if (exceeded) throw new SetError('tooLarge', `${exceeded}.`);
  const message = parseMessage(raw);
  return { creationId, message, placement: plan.place(message) };
}

export function messageTooLarge(): SetError {
  return new SetError('tooLarge', `A message can have ${LIMITS.messageBytes} bytes.`);
}

/** The part of an editor that adds the prepared emails. */
export function emailCreator(call: AccountCall, writer: AccountWriter, emails: NewEmails): Editor {
  const describe = selectRecord(metadataProperties(call.account.id), ['blobId', 'threadId', 'size']);
  const added = new Map<string, EmailState>();
  const recordOf = (email: EmailState) => {
    const record = describe({ ...email, mailboxIds: [] });
    return { ...record, id: String(record.id) };
  };

  return {
    async create(_, creationId) {
      const email = emails.get(creationId);
      if (!email || email instanceof SetError) throw email ?? new Error('An email was not prepared.');
      const { keywords, receivedAt, prefix = '' } = email.placement;
      const state = await writer.addEmail(email.prepared, {
        mailboxIds: email.placement.mailboxIds.map((id) => mailboxOf(call, id)),
        keywords,
        prefix,
        quotaBytes: call.account.quotaBytes,
        ...(receivedAt != null && { receivedAt }),
      });
      added.set(creationId, state);
      return recordOf(state);
    },
    // A later email of this call may have merged an earlier one's thread away, which changes its id.
    async afterCreating(created) {
      for (const [creationId, { key, threadId }] of added) {
        const [email] = await writer.loadEmails([key]);
        if (email && email.threadId !== threadId) Object.assign(created[creationId] ?? {}, recordOf(email));
      }
    },
  };
}

export function mailboxOf(call: AccountCall, id: string): number {
  const mailboxId = parseId(call, mailboxIds, id);
  if (mailboxId === null) throw invalidProperties(['mailboxIds'], 'There is no such mailbox.');
  return mailboxId;
}
