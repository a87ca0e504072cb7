/**
 * smtp-server's connection, corrected on the wire: it greets at once, writes the replies to pipelined
 * commands together, keeps our enhanced codes, answers a client that has stopped sending, and ends a
 * conversation that goes nowhere. This and `Connection` override the library's internals, which is
 * why the catalog pins one version.
 */
import type { Socket } from 'node:net';
import type { SMTPServer } from 'smtp-server';
import { SMTPConnection, type SMTPConnectionOptions } from 'smtp-server/lib/smtp-connection.js';
import type { SmtpLimits } from './limits.ts';
import { Parser } from './parser.ts';
import { formatReply, Reply } from './reply.ts';

const HAS_ENHANCED_CODE = /^[245]\.\d+\.\d+ /;
const TOO_MANY_CONNECTIONS = new Reply(421, '4.3.2', 'Too many connections, try again later');
const TOO_MANY_ERRORS = new Reply(421, '4.7.0', 'Too many errors, closing the connection');
const TOO_MANY_COMMANDS = new Reply(421, '4.7.0', 'Too many commands without a message');
const LINE_TOO_LONG = new Reply(500, '5.5.2', 'Command line too long');

export class WireConnection extends SMTPConnection {
  declare _parser: Parser | false;
  readonly #limits: SmtpLimits;
  #unsent = '';
  #commands = 0;
  #errors = 0;
  #isRecipientCommand = false;

  constructor(
    server: SMTPServer,
    socket: Socket,
    options: SMTPConnectionOptions | null | undefined,
    limits: SmtpLimits,
  ) {
    super(server, socket, options);
    this.#limits = limits;
  }

  override init(): void {
    this._setListeners(() => {
      if (this.isOneTooMany()) this.reply(TOO_MANY_CONNECTIONS);
      else this.connectionReady();
    });
  }

  protected isOneTooMany(): boolean {
    return this._server.connections.size > this.#limits.connections;
  }

  reply({ code, text }: Reply): void {
    this.send(code, text);
  }

  override send(code: number, data?: string | string[] | null, context?: string | false): void {
    const status = this._getEnhancedStatusCode(code, context);
    const withStatus = (line: string) => (!status || HAS_ENHANCED_CODE.test(line) ? line : `${status} ${line}`);
    // RFC 2920 section 3.2: whatever else can be answered without waiting goes in the same packet.
    if (this.#unsent === '') setImmediate(() => this.#flush());
    this.#unsent += formatReply(code, [data ?? ''].flat().map(withStatus));

    // Bad addresses in a long list must not keep a message from the good ones.
    if (code >= 500 && code <= 504 && !this.#isRecipientCommand) this.#errors++;
    if (code === 421) this.close();
  }

  override close(): void {
    this.#flush();
    super.close();
    // The client has a few seconds to hang up, for which the process need not stay.
    this._socket.unref();
  }

  override upgrade(callback: () => void, secureCallback?: () => void): void {
    this.#flush();
    this._socket.allowHalfOpen = false;
    super.upgrade(callback, secureCallback);
  }

  override _createParser(): Parser {
    const parser = new Parser({ maxCommandLength: this._server.options.maxCommandLength });
    parser.oncommand = (command, callback) => this._onCommand(command, callback);
    parser.on('error', () => {
      this.reply(LINE_TOO_LONG);
      this.close();
    });
    // The client has stopped sending, and all that it sent has been answered.
    parser.on('finish', () => this.close());
    return parser;
  }

  override _onCommand(command: Buffer, callback?: () => void): void {
    this._socket.allowHalfOpen = true;
    this.#isRecipientCommand = command.toString('latin1', 0, 4).toUpperCase() === 'RCPT';
    if (this.#errors >= this.#limits.errors) this.reply(TOO_MANY_ERRORS);
    else if (++this.#commands > this.#limits.commands) this.reply(TOO_MANY_COMMANDS);
    else super._onCommand(command, callback);
  }

  protected forgiveErrors(): void {
    this.#commands = 0;
    this.#errors = 0;
    this._unrecognizedCommands = 0;
  }

  #flush(): void {
    // During the handshake the socket is still the plain one, and a reply would corrupt it.
    if (this.#unsent && this._socket.writable && !this._upgrading) this._socket.write(this.#unsent);
    this.#unsent = '';
  }
}
