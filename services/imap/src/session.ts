/** The state of one connection (RFC 9051 §3). */
import type { Socket } from 'node:net';
import type { Account, Identified, SharedAccount } from '@postern/directory';
import type { AccountReader, AccountWriter } from '@postern/mailstore';
import { LOOPBACK, networkTest } from '@postern/platform';
import { Bad } from './errors.ts';
import type { Gateway } from './gateway.ts';
import type { Selection } from './mailboxes/selection.ts';
import { Channel } from './wire/channel.ts';

export type Extension = 'CONDSTORE' | 'QRESYNC' | 'UTF8=ACCEPT' | 'IMAP4REV2';

const isLoopback = networkTest(LOOPBACK);

export class Session {
  readonly gateway: Gateway;
  readonly channel: Channel;
  readonly address: string;
  readonly connectedAt = performance.now();
  readonly enabled = new Set<Extension>();
  login: Identified | undefined;
  /** Other users' accounts, as of the last `checkLogin`. */
  shares: SharedAccount[] = [];
  selection: Selection | undefined;
  /** Set while a command is being answered, which `endSoon` does not interrupt. */
  isBusy = false;
  /** The words with which the session ends, once it is to. */
  farewell: string | undefined;
  #wroteAt = 0;

  constructor(gateway: Gateway, socket: Socket, address: string) {
    this.gateway = gateway;
    this.channel = new Channel(socket);
    this.address = address;
  }

  /** A developer on the same machine needs no TLS, and has no limit on connections. */
  get isSpared(): boolean {
    return this.gateway.settings.isLocal && isLoopback(this.address);
  }

  get maySendPassword(): boolean {
    return this.channel.isSecure || this.isSpared;
  }

  get isRev2(): boolean {
    return this.enabled.has('IMAP4REV2');
  }

  get speaksUtf8(): boolean {
    return this.isRev2 || this.enabled.has('UTF8=ACCEPT');
  }

  get account(): Account {
    if (!this.login) throw new Bad('Log in first.');
    return this.login.account;
  }

  get selected(): Selection {
    if (!this.selection) throw new Bad('Select a mailbox first.');
    return this.selection;
  }

  /** The client may know of anything that was committed before this moment, so its answers must too. */
  get horizon(): number {
    return Math.max(this.channel.receivedAt, this.#wroteAt);
  }

  untagged(response: string): void {
    this.channel.write(`* ${response}\r\n`);
  }

  reader(account: Account): AccountReader {
    return this.gateway.mailstore.reader(account);
  }

  async write<T>(account: Account, work: (writer: AccountWriter) => T | Promise<T>): Promise<T> {
    const result = await this.gateway.mailstore.write(account, work);
    this.#wroteAt = performance.now();
    return result;
  }

  /** RFC 7162 §3.1: any use of modseqs turns them on, and the client must then learn where they stand. */
  useCondstore(): void {
    if (this.enabled.has('CONDSTORE')) return;
    this.enabled.add('CONDSTORE');
    this.selection?.announceModseq();
  }

  /** Ends the session if its password, its token or its right to the selected mailbox is gone. */
  async checkLogin(): Promise<void> {
    if (!this.login) return;
    const { logins, shares } = this.gateway.directory;
    const login = await logins.resume(this.login.account.id, this.login.credential);
    if (login.kind !== 'ok') return this.endSoon('[EXPIRED] The login is no longer valid.');
    this.login = login;
    this.shares = await shares.sharedWith(login.account);

    const { selection } = this;
    if (!selection || selection.account.id === login.account.id) return;
    const share = this.shares.find(({ account }) => account.id === selection.account.id);
    if (!share || (share.isReadOnly && !selection.isReadOnly)) this.endSoon('[NOPERM] Your rights have changed.');
  }

  endSoon(farewell: string): void {
    this.farewell ??= farewell;
    if (!this.isBusy) this.bye(farewell);
  }

  bye(farewell: string): void {
    this.farewell ??= farewell;
    this.untagged(`BYE ${farewell}`);
    this.channel.close();
  }
}
