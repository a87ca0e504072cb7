/** The open connections: which are let in, and when they are ended. */
import type { Socket } from 'node:net';
import { networkTest, peerAddress, proxiedAddress, repeat, type Running } from '@postern/platform';
import { converse } from './converse.ts';
import type { Gateway } from './gateway.ts';
import { LIMITS } from './limits.ts';
import { Session } from './session.ts';

const SWEEP_MS = 15_000;

export class Sessions implements Running {
  readonly #gateway: Gateway;
  /** Each with the end of its conversation. */
  readonly #open = new Map<Session, Promise<void>>();
  /** By address, the sessions that had not logged in when last looked at. */
  readonly #strangers = new Map<string, Set<Session>>();
  readonly #sweep: Running;
  readonly #stopWatching: () => void;
  readonly #isBalancer: (ip: string) => boolean;
  #isClosing = false;
  #checking = Promise.resolve();
  #isCheckDue = false;

  constructor(gateway: Gateway) {
    this.#gateway = gateway;
    this.#isBalancer = networkTest(gateway.settings.balancers);
    this.#sweep = repeat(gateway.log, 'ending silent IMAP sessions', SWEEP_MS, async () => this.#endSilent());
    this.#stopWatching = gateway.directory.onChange(() => this.#checkLogins());
  }

  get size(): number {
    return this.#open.size;
  }

  accept(socket: Socket, isSecure: boolean): void {
    if (!this.#isBalancer(peerAddress(socket))) return this.#begin(socket, isSecure, peerAddress(socket));
    socket.on('error', () => socket.destroy());
    proxiedAddress(socket).then(
      (address) => this.#begin(socket, isSecure, address),
      () => socket.destroy(),
    );
  }

  #begin(socket: Socket, isSecure: boolean, address: string): void {
    if (this.#isClosing || socket.destroyed) return void socket.destroy();
    const session = new Session(this.#gateway, socket, address);
    if (isSecure) session.channel.startTls(this.#gateway.secureContext);
    if (!this.#admit(session)) return session.bye('[LIMIT] There are too many connections. Try again later.');

    const ended = converse(session).finally(() => {
      this.#open.delete(session);
      const strangers = this.#strangers.get(session.address);
      if (strangers?.delete(session) && strangers.size === 0) this.#strangers.delete(session.address);
    });
    this.#open.set(session, ended);
  }

  /** Lets commands in progress finish, for a while, and says goodbye to everyone. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#stopWatching();
    const sessions = [...this.#open.keys()];
    const deadline = setTimeout(() => sessions.forEach(({ channel }) => channel.destroy()), LIMITS.drainMs);
    for (const session of sessions) session.endSoon('[UNAVAILABLE] The server is stopping.');
    await Promise.all([...this.#open.values(), this.#sweep.close(), this.#checking]);
    clearTimeout(deadline);
  }

  #admit(session: Session): boolean {
    if (this.#open.size >= LIMITS.connections) return false;
    if (session.isSpared) return true;
    const strangers = this.#strangers.get(session.address) ?? new Set();
    for (const other of strangers) if (other.login) strangers.delete(other);
    if (strangers.size >= LIMITS.connectionsBeforeLogin) return false;
    this.#strangers.set(session.address, strangers.add(session));
    return true;
  }

  #endSilent(): void {
    const now = performance.now();
    for (const session of this.#open.keys()) {
      if (!session.login && now - session.connectedAt > LIMITS.loginMs) session.bye('No login in time.');
      else if (now - session.channel.activeAt > LIMITS.silenceMs) session.bye('Silent for too long.');
    }
  }

  /** Each command checks its own login. This ends the sessions that send none, one at a time to spare the database. */
  #checkLogins(): void {
    if (this.#isCheckDue) return;
    this.#isCheckDue = true;
    this.#checking = this.#checking
      .then(async () => {
        this.#isCheckDue = false;
        for (const session of this.#open.keys()) await session.checkLogin();
      })
      .catch((err: unknown) => this.#gateway.log.warn({ err }, 'checking IMAP logins failed'));
  }
}
