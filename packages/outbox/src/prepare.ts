/** The slow half of queueing a message, done before any account is locked: checks, completion and storing the bytes. */
import type { Account } from '@postern/directory';
import type { AccountRef, PreparedEmail } from '@postern/mailstore';
import { exceededLimit, MAX_HOPS, parseMessage, type Part } from '@postern/mime';
import { domainOf, formatSize } from '@postern/platform';
import { newQueueId } from '@postern/queue';
import { checkAuthors, findAddressee, findRecipient, maySendAs, wireAddress } from './addresses.ts';
import { complete, withCrlf, without, withoutPrivateFields } from './fix-up.ts';
import { LOCAL, OUTBOX_LIMITS, type OutboxParts, type Outgoing, type RecipientDsn, SendRefusal } from './model.ts';

const LOOP = `Mail loop: the message has passed ${MAX_HOPS} servers.`;
const FAULTS = { malformed: 'is not a mail address', unknown: 'is no user here', full: 'has a full mailbox' };

/** Judges authored mail before it is queued. Undefined lets it go. */
export type Screen = (
  account: Account,
  message: Part,
  outgoing: Outgoing,
) => Promise<{ refuse: string } | { hold: string } | undefined>;

export interface CheckedMessage extends Omit<Outgoing, 'recipients' | 'content'> {
  owner: AccountRef;
  queueId: string;
  domain: string;
  recipients: { address: string; destination: string; dsn: RecipientDsn | null }[];
  /** What recipients get. */
  wire: Part;
  /** The sender's copy, which keeps Bcc. Often the same object as `wire`. */
  own: Part;
}

/** A message whose bytes are stored, ready to be queued in a transaction. */
export interface PreparedMessage extends Omit<CheckedMessage, 'wire' | 'own'> {
  wire: PreparedEmail;
  own: PreparedEmail;
}

/** Throws a `SendRefusal` unless the account may send this. */
export async function checkAuthored(
  parts: OutboxParts,
  screens: Screen[],
  account: Account,
  outgoing: Outgoing,
): Promise<CheckedMessage> {
  const { sender, content } = outgoing;
  if (content.length > OUTBOX_LIMITS.messageBytes) {
    throw new SendRefusal('tooLarge', `The message is larger than ${formatSize(OUTBOX_LIMITS.messageBytes)}.`);
  }
  if ((outgoing.sendAt ?? 0) > Date.now() + OUTBOX_LIMITS.delaySeconds * 1000) {
    throw new SendRefusal('invalidParameters', 'A message can be delayed by at most a year.');
  }
  if (sender !== '' && !(await maySendAs(parts.directory, account, sender))) {
    throw new SendRefusal('forbiddenMailFrom', `<${sender}> is no address of ${account.address}.`);
  }
  const recipients = await checkRecipients(parts, outgoing);
  const own = parseMessage(completed(outgoing, sender || account.address, domainOf(account.address)));
  const pastLimit = exceededLimit(own.raw) ?? (hasLooped(own) ? LOOP : undefined);
  if (pastLimit) throw new SendRefusal('invalidEmail', pastLimit);
  const domain = await checkAuthors(parts.directory, account, own.headers);

  let { holdReason } = outgoing;
  for (const screen of screens) {
    const verdict = await screen(account, own, outgoing);
    if (verdict && 'refuse' in verdict) throw new SendRefusal('forbiddenToSend', verdict.refuse);
    holdReason ??= verdict?.hold;
  }
  const wire = withoutBcc(own);
  return { ...envelopeOf(outgoing), owner: account, domain, recipients, holdReason, own, wire };
}

/** Never refuses: a recipient that cannot be reached fails in the queue, where that is reported and traced. */
export async function checkUnattended(
  { directory }: OutboxParts,
  owner: AccountRef,
  domain: string,
  outgoing: Outgoing,
): Promise<CheckedMessage> {
  const recipients: CheckedMessage['recipients'] = [];
  for (const { address, ...dsn } of outgoing.recipients) {
    const found = await findAddressee(directory, address);
    recipients.push({ ...(typeof found === 'string' ? { address, destination: LOCAL } : found), dsn: dsnOf(dsn) });
  }
  const wire =
    outgoing.kind === 'forward'
      ? withoutReturnPath(parseMessage(withCrlf(outgoing.content)))
      : withoutBcc(parseMessage(completed(outgoing, `MAILER-DAEMON@${domain}`, domain)));
  const holdReason = hasLooped(wire) ? LOOP : outgoing.holdReason;
  return { ...envelopeOf(outgoing), owner, domain, recipients: distinct(recipients), holdReason, wire, own: wire };
}

/** Stores the bytes of one shard's messages, the small ones as one object. */
export async function storeMessages(
  { mailstore }: OutboxParts,
  shard: number,
  messages: CheckedMessage[],
): Promise<PreparedMessage[]> {
  const parts = [...new Set(messages.flatMap(({ wire, own }) => [wire, own]))];
  const emails = await mailstore.prepare({ shard }, parts);
  const byPart = new Map(parts.map((part, index) => [part, emails[index]]));
  return messages.map((message) => {
    const [wire, own] = [byPart.get(message.wire), byPart.get(message.own)];
    if (!wire || !own) throw new Error(`Message ${message.queueId} was not stored.`);
    return { ...message, wire, own };
  });
}

async function checkRecipients(parts: OutboxParts, { recipients }: Outgoing) {
  if (recipients.length === 0) throw new SendRefusal('noRecipients', 'The message has no recipients.');
  if (recipients.length > OUTBOX_LIMITS.recipients) {
    throw new SendRefusal('tooManyRecipients', `A message can have ${OUTBOX_LIMITS.recipients} recipients.`);
  }
  const good: CheckedMessage['recipients'] = [];
  const bad = new Map<string, string>();
  for (const { address, ...dsn } of recipients) {
    const found = await findRecipient(parts, address);
    if (typeof found !== 'string') good.push({ ...found, dsn: dsnOf(dsn) });
    else bad.set(address, `<${address}> ${FAULTS[found]}.`);
  }
  if (bad.size > 0)
    throw new SendRefusal('invalidRecipients', bad.values().take(5).toArray().join(' '), [...bad.keys()]);
  return distinct(good);
}

function envelopeOf({ kind, sender, options, sendAt, client }: Outgoing) {
  return { kind, sender: wireAddress(sender) ?? sender, options, sendAt, client, queueId: newQueueId() };
}

function completed({ content, sendAt }: Outgoing, from: string, domain: string): Buffer {
  return complete(content, { from, domain, date: Math.max(sendAt ?? 0, Date.now()) });
}

function withoutBcc(message: Part): Part {
  const content = withoutPrivateFields(message.raw, message.headers);
  return content === message.raw ? message : parseMessage(content);
}

/** A Bcc field in somebody else's mail stays, since their signature may cover it. */
function withoutReturnPath(message: Part): Part {
  const fields = message.headers.filter(({ key }) => key === 'return-path').slice(0, 1);
  return fields.length === 0 ? message : parseMessage(without(message.raw, fields));
}

function hasLooped({ headers }: Part): boolean {
  return headers.filter(({ key }) => key === 'received').length >= MAX_HOPS;
}

function dsnOf({ notify, orcpt }: RecipientDsn): RecipientDsn | null {
  return notify || orcpt ? { notify, orcpt } : null;
}

function distinct<Recipient extends { address: string }>(recipients: Recipient[]): Recipient[] {
  return [...new Map(recipients.map((recipient) => [recipient.address, recipient])).values()];
}
