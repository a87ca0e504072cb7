/** A connection that takes mail only after AUTH (RFC 4954). The login supplies the handlers for what follows. */
import { isIP, type Socket } from 'node:net';
import { placeOf } from '@postern/platform';
import type { SMTPServer, SMTPServerAuthentication } from 'smtp-server';
import type { SMTPConnectionOptions } from 'smtp-server/lib/smtp-connection.js';
import { Connection } from './connection.ts';
import type { Gate, UserHandlers } from './handlers.ts';
import { type Site, TRY_LATER } from './incoming-message.ts';
import { Reply } from './reply.ts';

const NEED_TLS = new Reply(538, '5.7.11', 'Passwords need TLS: send STARTTLS first');
const NO_PROXY_LOGIN = new Reply(535, '5.7.8', 'A user cannot log in as another');
const CANNOT_CHECK = new Reply(454, '4.7.0', 'The login cannot be checked now, try again later');

export class LoginConnection<Recipient extends object> extends Connection<Recipient> {
  /** This connection's own, since its handlers change at login. */
  readonly #site: Site<Recipient>;
  readonly #gate: Gate<Recipient>;
  #user: UserHandlers<Recipient> | undefined;
  /** The address by which it is counted until it logs in. */
  #stranger: string | undefined;

  constructor(
    server: SMTPServer,
    socket: Socket,
    options: SMTPConnectionOptions | null | undefined,
    shared: Site<Recipient>,
    gate: Gate<Recipient>,
  ) {
    const site = { ...shared };
    super(server, socket, options, site);
    this.#site = site;
    this.#gate = gate;
  }

  /** Resolves with a refusal, or with nothing if the client is now logged in. */
  async logIn(auth: SMTPServerAuthentication & { authzid?: string }): Promise<Reply | undefined> {
    const { username = '', authzid } = auth;
    if (authzid && authzid.toLowerCase() !== username.toLowerCase()) return NO_PROXY_LOGIN;
    try {
      const user = await this.#gate.logIn(username, auth.password ?? '', this.remoteAddress);
      if (user instanceof Reply) return user;
      this.#site.handlers = this.#user = user;
      this.#stranger = undefined;
      const stopWatching = this._closed ? undefined : user.watchLogin?.((reply) => this.abort(reply));
      if (stopWatching) this.once('done', stopWatching);
      return undefined;
    } catch (err) {
      this.#site.log.error({ err }, 'cannot check a login');
      return CANNOT_CHECK;
    }
  }

  async checkSender(address: string): Promise<Reply | undefined> {
    try {
      return this.#user ? await this.#user.checkSender(address, this.remoteAddress) : TRY_LATER;
    } catch (err) {
      this.#site.log.error({ err }, 'cannot check a sender');
      return TRY_LATER;
    }
  }

  override handler_AUTH(command: Buffer, done: () => void): void {
    if (this.#mayLogIn()) return super.handler_AUTH(command, done);
    this.reply(NEED_TLS);
    done();
  }

  /** AUTH is not offered where it would be refused, so that no client sends a password in the clear (RFC 4954 §4). */
  override send(code: number, data?: string | string[] | null, context?: string | false): void {
    const hidesAuth = Array.isArray(data) && !this.#mayLogIn();
    super.send(code, hidesAuth ? data.filter((line) => !line.startsWith('AUTH ')) : data, context);
  }

  /** One stranger cannot take all of a port's connections. */
  protected override isOneTooMany(): boolean {
    if (super.isOneTooMany()) return true;
    if (this.#gate.allowsPlaintext(this.remoteAddress) || !isIP(this.remoteAddress)) return false;
    const address = (this.#stranger = placeOf(this.remoteAddress).address);
    const isAlike = (other: object) => #stranger in other && other.#stranger === address;
    return [...this._server.connections].filter(isAlike).length > this.#site.limits.connectionsBeforeLogin;
  }

  #mayLogIn(): boolean {
    return this.secure || this.#gate.allowsPlaintext(this.remoteAddress);
  }
}
