import type { Account } from '@postern/directory';
import type { AccountRef, AccountWriter } from '@postern/mailstore';
import { domainOf, storableText, theRow, transact } from '@postern/platform';
import { findRecipient } from './addresses.ts';
import { type Contact, type Correspondence, findContacts, haveWrittenTo } from './contacts.ts';
import { DkimKeys } from './dkim-keys.ts';
import { type Admitted, insertMessages } from './enqueue.ts';
import { type OutboxParts, type Outgoing, SERVER_ACCOUNT } from './model.ts';
import { actOnOutbox, type QueueAction, type QueueFilter } from './operate.ts';
import { checkAuthored, checkUnattended, type PreparedMessage, type Screen, storeMessages } from './prepare.ts';
import { Routes } from './routes.ts';
import { admit, loadSenders, saveCounts, saveHold, saveLimits, type SenderState } from './senders.ts';
import { submitter } from './submit.ts';

/** The one way out: every message that a user or the server sends is queued here, for the outbound workers. */
export class Outbox {
  readonly parts: OutboxParts;
  readonly dkim: DkimKeys;
  readonly routes: Routes;
  readonly #screens: Screen[] = [];
  readonly #submit: ReturnType<typeof submitter>;

  constructor(parts: OutboxParts) {
    this.parts = parts;
    this.dkim = new DkimKeys(parts);
    this.routes = new Routes(parts);
    this.#submit = submitter(parts);
  }

  /** All authored mail on this thread is put to `screen` before it is queued, whichever protocol brought it. */
  screenWith(screen: Screen): void {
    this.#screens.push(screen);
  }

  /** Whether mail for an address would be taken, for protocols that answer for each recipient. */
  findRecipient(address: string): ReturnType<typeof findRecipient> {
    return findRecipient(this.parts, address);
  }

  /**
   * Checks and completes a message and stores its bytes, so that `enqueue` is quick. Nothing is sent until then. Only
   * authored mail is ever refused. It is best called before the transaction, since it needs a connection of its own.
   */
  async prepare(account: Account, outgoing: Outgoing): Promise<PreparedMessage> {
    const checked = await (outgoing.kind === 'authored'
      ? checkAuthored(this.parts, this.#screens, account, outgoing)
      : checkUnattended(this.parts, account, outgoing.domain ?? domainOf(account.address), outgoing));
    return theRow(await storeMessages(this.parts, account.shard, [checked]));
  }

  /** Queues a message in its account's transaction: it is sent if, and only if, that commits. Returns the queue id. */
  async enqueue(writer: AccountWriter, message: Admitted): Promise<string> {
    const { sql, accountId } = writer;
    const sender = theRow([...(await loadSenders(sql, this.parts.settings, [accountId])).values()]);
    const admitted = admit(sender, message);
    if (message.recipients.length === 0) return message.queueId;
    writer.checkStaged(message.wire.blob);
    await Promise.all([insertMessages(this.parts, sql, writer.shard, [admitted]), saveCounts(sql, [sender])]);
    return message.queueId;
  }

  /** Queues authored mail together with its Sent copy. Returns the queue id once both are committed. */
  async submit(account: Account, outgoing: Omit<Outgoing, 'kind'>): Promise<string> {
    const checked = await checkAuthored(this.parts, this.#screens, account, { ...outgoing, kind: 'authored' });
    await this.#submit(account, checked);
    return checked.queueId;
  }

  /** Queues mail that belongs to no user. A `queueId` that the outbox has had in the past week queues nothing. */
  async sendAsServer(outgoing: Outgoing & { domain: string }, queueId?: string): Promise<string> {
    const checked = await checkUnattended(this.parts, SERVER_ACCOUNT, outgoing.domain, outgoing);
    const id = queueId ?? checked.queueId;
    const messages = await storeMessages(this.parts, SERVER_ACCOUNT.shard, [{ ...checked, queueId: id }]);
    await transact(this.parts.database, async (sql) => {
      await sql`select pg_advisory_xact_lock(hashtext(${id}))`;
      const known = await sql`select from outbox_messages where queue_id = ${id}`;
      if (known.length === 0) await insertMessages(this.parts, sql, SERVER_ACCOUNT.shard, messages);
    });
    return id;
  }

  /** For each pair, whether the account has written to the address. */
  haveWrittenTo(shard: number, pairs: Correspondence[]): Promise<boolean[]> {
    return haveWrittenTo(this.parts.mailstore.shelf(shard).database, pairs);
  }

  contacts({ id, shard }: AccountRef, query: string, limit: number): Promise<Contact[]> {
    return findContacts(this.parts.mailstore.shelf(shard).database, id, query, limit);
  }

  /** Holds all that the account has queued, and all that it sends to other domains until `releaseAccount`. */
  async holdAccount(account: AccountRef, reason: string): Promise<number> {
    await this.parts.mailstore.write(account, ({ sql }) => saveHold(sql, account.id, storableText(reason)));
    return this.#act('hold', { accountId: account.id }, storableText(reason));
  }

  /** Ends the hold. With `queued`, the mail that it held goes too. */
  async releaseAccount(account: AccountRef, { queued }: { queued: boolean }): Promise<number> {
    const { holdReason } = await this.sender(account);
    const release = async () =>
      queued && holdReason !== null ? this.#act('release', { accountId: account.id, holdReason }) : 0;
    // First while the reason is still known, so that a run that is cut short can be repeated; then what came meanwhile.
    const count = await release();
    await this.parts.mailstore.write(account, ({ sql }) => saveHold(sql, account.id, null));
    return count + (await release());
  }

  /** Holds every waiting message, as after a restore, when some may already have been sent. Returns how many. */
  async holdAll(reason: string): Promise<number> {
    const count = await this.#act('hold', {}, reason);
    this.parts.mailstore.shards.all(); // Throws if one was passed over.
    return count;
  }

  async sender(account: AccountRef): Promise<SenderState> {
    const reader = this.parts.mailstore.reader(account);
    const senders = await reader.follow(() => loadSenders(reader.sql, this.parts.settings, [account.id]));
    return theRow([...senders.values()]);
  }

  setLimits(account: AccountRef, limits: Parameters<typeof saveLimits>[2]): Promise<void> {
    return this.parts.mailstore.write(account, ({ sql }) => saveLimits(sql, account.id, limits));
  }

  async #act(action: QueueAction, filter: QueueFilter, reason?: string): Promise<number> {
    let count = 0;
    for await (const page of actOnOutbox(this.parts, action, filter, { reason })) count += page.length;
    return count;
  }
}
