import type { StagedBlob } from '@postern/blobs';
import type { Sql } from '@postern/platform';
import type { EmailState, Ledger } from './ledger.ts';
import { loadEmails } from './load-ledgers.ts';
import type { AccountState, Action, EmailRef, Mailbox, MailboxDetails } from './model.ts';
import type { PreparedEmail } from './prepare-emails.ts';
import { addOverStandIn, fileSentCopy } from './sent-copies.ts';
import { checkStagedOn } from './write-accounts.ts';
import {
  currentOf,
  destroyEmail,
  type EmailUpdate,
  type Placement,
  removeFromMailbox,
  updateEmail,
} from './write-emails.ts';
import { createMailbox, destroyMailbox, loadMailbox, updateMailbox } from './write-mailboxes.ts';

/**
 * Every change to an account, by any protocol. It lives for one transaction, in which the account is locked. Await
 * each call before the next. Changes reach the tables when the transaction ends, so read through the writer, not `sql`.
 */
export class AccountWriter {
  /** The transaction, for another package whose rows must commit with the account's. */
  readonly sql: Sql;
  readonly shard: number;
  readonly #ledger: Ledger;

  constructor(sql: Sql, shard: number, ledger: Ledger) {
    this.sql = sql;
    this.shard = shard;
    this.#ledger = ledger;
  }

  get accountId(): number {
    return this.#ledger.account.accountId;
  }

  /** As it will be if the transaction ends now. */
  get state(): AccountState {
    return this.#ledger.account;
  }

  get mailboxes(): ReadonlyMap<number, Mailbox> {
    return this.#ledger.mailboxes;
  }

  withRole(role: string): Mailbox | undefined {
    return this.#ledger.withRole(role);
  }

  /** Loads emails, so that they can be changed. Those that do not exist are left out. */
  async loadEmails(keys: number[]): Promise<EmailState[]> {
    await loadEmails(this.sql, this.#ledger, keys);
    return keys.flatMap((key) => this.#ledger.emails.get(key)?.current ?? []);
  }

  /** Loads all that a mailbox held when the transaction began. */
  loadMailbox(id: number): Promise<EmailState[]> {
    return loadMailbox(this.sql, this.#ledger, id);
  }

  /** A loaded email as it is now, if a client's id still names it. */
  email({ key, threadId }: EmailRef): EmailState | undefined {
    const email = this.#ledger.emails.get(key)?.current;
    return email?.threadId === threadId ? email : undefined;
  }

  addEmail(prepared: PreparedEmail, placement: Placement): Promise<EmailState> {
    return addOverStandIn(this.sql, this.#ledger, prepared, placement);
  }

  /** Keeps a copy of submitted mail in Sent, until the client adds its own. */
  fileSentCopy(prepared: PreparedEmail, queueId: string): Promise<void> {
    return fileSentCopy(this.sql, this.#ledger, prepared, queueId);
  }

  updateEmail(email: { key: number }, update: EmailUpdate): EmailState {
    return updateEmail(this.#ledger, currentOf(this.#ledger, email), update);
  }

  removeFromMailbox(email: { key: number }, mailboxId: number): void {
    removeFromMailbox(this.#ledger, currentOf(this.#ledger, email), mailboxId);
  }

  destroyEmail(email: { key: number }): void {
    destroyEmail(this.#ledger, currentOf(this.#ledger, email));
  }

  createMailbox(details: Partial<MailboxDetails> & { name: string }): Mailbox {
    return createMailbox(this.#ledger, details);
  }

  updateMailbox(id: number, changes: Partial<MailboxDetails>): Mailbox {
    return updateMailbox(this.#ledger, id, changes);
  }

  destroyMailbox(id: number, options: { removeEmails: boolean }): Promise<void> {
    return destroyMailbox(this.sql, this.#ledger, id, options);
  }

  /** An id that nothing in this account has had. */
  nextId(): number {
    return this.#ledger.nextId();
  }

  /** Enters a change to another package's object, which gives its type a state, /changes and push. */
  record(type: string, objectId: number, action: Action): void {
    this.#ledger.record(type, objectId, action);
  }

  /** Keeps bytes alive for a row that is not an email. For a blob that is already held, `records` may be empty. */
  takeBlob(blob: StagedBlob): void {
    this.#ledger.takenBlobs.push(blob);
  }

  /** To be called before taking a blob by any other way, since the account may have moved after it was staged. */
  checkStaged(blob: StagedBlob): void {
    checkStagedOn(this.shard, [blob]);
  }

  dropBlob(hash: string): void {
    this.#ledger.droppedBlobs.push(hash);
  }
}
