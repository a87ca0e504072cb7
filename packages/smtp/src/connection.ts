/** The mail transactions of one connection: MAIL, RCPT and DATA, put to the service's handlers. */
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import type { SMTPServer, SMTPServerAddress } from 'smtp-server';
import type { SMTPConnectionOptions } from 'smtp-server/lib/smtp-connection.js';
import type { Client, Envelope, Parameters } from './handlers.ts';
import { IncomingMessage, tooLarge, TRY_LATER, type Site } from './incoming-message.ts';
import { parsePath } from './parse-path.ts';
import { Reply } from './reply.ts';
import { WireConnection } from './wire-connection.ts';

const SHUTTING_DOWN = new Reply(421, '4.3.2', 'Shutting down, try again later');
const BAD_RECIPIENT = new Reply(501, '5.1.3', 'Bad recipient address syntax');
const RECIPIENT_OK = new Reply(250, '2.1.5', 'Accepted');
const NEED_SENDER = new Reply(503, '5.5.1', 'Send MAIL first');
const NEED_RECIPIENT = new Reply(503, '5.5.1', 'No valid recipients');
/** A message that is too large is read to its end, to be answered there, unless it is this many times too large. */
const ENDLESS_FACTOR = 10;

export class Connection<Recipient extends object> extends WireConnection {
  readonly #site: Site<Recipient>;
  #recipients = new Map<string, Recipient>();
  /** Until its final dot. */
  #arriving: IncomingMessage | undefined;
  /** From the final dot until the reply. */
  #deciding: Promise<void> | undefined;
  #isDraining = false;

  constructor(
    server: SMTPServer,
    socket: Socket,
    options: SMTPConnectionOptions | null | undefined,
    site: Site<Recipient>,
  ) {
    super(server, socket, options, site.limits);
    this.#site = site;
  }

  /** Ends the conversation as soon as no transaction is open. */
  drain(): void {
    this.#isDraining = true;
    if (!this.session.envelope?.mailFrom) this.reply(SHUTTING_DOWN);
  }

  /** Ends the conversation now, or after the reply to a message that is already complete. */
  abort(reply = SHUTTING_DOWN): void {
    if (!this.#deciding) this.reply(reply);
  }

  /** Emits `done` when the conversation is over and no handler is at work on its message. */
  override close(): void {
    super.close();
    this.#release();
  }

  override _onClose(): void {
    super._onClose();
    this.#release();
  }

  override _onTimeout(): void {
    if (this.#deciding) this._armTimeout();
    else super._onTimeout();
  }

  override _resetSession(): void {
    super._resetSession();
    this.#recipients = new Map();
  }

  override _whenWritable(next: () => void): void {
    if (this.#isDraining) this.drain();
    super._whenWritable(next);
  }

  /** The library refuses legal addresses and respells domains, so it reads only the parameters. */
  override _parseAddressCommand(verb: 'mail from' | 'rcpt to', command: Buffer) {
    const path = parsePath(verb, command.toString());
    if (!path) return false;
    if (!path.parameters) return { address: path.address, args: false } satisfies SMTPServerAddress;
    const parsed = super._parseAddressCommand(verb, `${verb}:<> ${path.parameters}`);
    return parsed && { ...parsed, address: path.address };
  }

  override _validateMailParams(parsed: SMTPServerAddress) {
    const fault = super._validateMailParams(parsed);
    if (fault?.code !== 552) return fault;
    const reply = tooLarge(this.#site.limits);
    this.#site.handlers.onRefusal({ ...this.#envelope([]), sender: parsed.address }, reply);
    return { ...fault, message: reply.text };
  }

  override handler_RCPT(command: Buffer, done: () => void): void {
    void this.#addRecipient(command).then((reply) => {
      this.reply(reply);
      done();
    });
  }

  override handler_DATA(_command: Buffer, done: () => void): void {
    if (this.#recipients.size === 0) this.reply(NEED_RECIPIENT);
    else this.#readMessage();
    done();
  }

  async #addRecipient(command: Buffer): Promise<Reply> {
    const { handlers, limits, log } = this.#site;
    const parsed = this._parseAddressCommand('rcpt to', command);
    if (!this.session.envelope.mailFrom) return NEED_SENDER;
    if (!parsed) return BAD_RECIPIENT;
    if (this.#recipients.has(parsed.address)) return RECIPIENT_OK;

    const envelope = this.#envelope([parsed.address]);
    let refusal = TRY_LATER;
    if (this.#recipients.size >= limits.recipients) {
      refusal = new Reply(452, '4.5.3', `More than ${limits.recipients} recipients`);
    } else {
      try {
        const found = await handlers.checkRecipient(
          parsed.address,
          envelope.client,
          envelope.sender,
          parametersOf(parsed),
        );
        if (found instanceof Reply) return found;
        this.#recipients.set(parsed.address, found);
        return RECIPIENT_OK;
      } catch (err) {
        log.error({ err }, 'cannot check a recipient');
      }
    }
    handlers.onRefusal(envelope, refusal);
    return refusal;
  }

  #readMessage(): void {
    if (!this._parser) return;
    const { limits } = this.#site;
    const message = new IncomingMessage(this.#site, this.#envelope([...this.#recipients.keys()]));
    this.#arriving = message;
    this._parser.readData({
      add: (content) => {
        if (message.size <= ENDLESS_FACTOR * limits.messageBytes) return message.add(content);
        this.reply(tooLarge(limits));
        this.close();
        return undefined;
      },
      end: async () => {
        if (this.#arriving !== message) return; // The connection ended, and the message with it.
        this.#arriving = undefined;
        this.#deciding = this.#decide(message);
        await this.#deciding;
      },
    });
    this.send(354, 'End data with <CR><LF>.<CR><LF>');
  }

  async #decide(message: IncomingMessage): Promise<void> {
    const envelope = this.#envelope([...this.#recipients.keys()]);
    const parameters = parametersOf(this.session.envelope.mailFrom);
    const transaction = { ...envelope, parameters, recipients: [...this.#recipients.values()] };
    this.reply(await message.finish((content) => this.#site.handlers.receive(transaction, content)));

    this.#deciding = undefined;
    this.forgiveErrors();
    this._resetSession();
    if (this.#isDraining) this.drain();
  }

  #release(): void {
    void this.#arriving?.discard();
    this.#arriving = undefined;
    void Promise.resolve(this.#deciding).then(() => this.emit('done'));
  }

  #envelope(addresses: string[]): Envelope {
    const { mailFrom } = this.session.envelope;
    return { client: this.#client(), sender: mailFrom ? mailFrom.address : '', addresses };
  }

  #client(): Client {
    const { transmissionType, hostNameAppearsAs, envelope, tlsOptions } = this.session;
    const version = this._socket instanceof TLSSocket && this._socket.getProtocol();
    return {
      ip: this.remoteAddress,
      helo: hostNameAppearsAs,
      protocol: envelope.smtpUtf8 ? transmissionType.replace(/^E?/, 'UTF8') : transmissionType,
      tls: version && tlsOptions ? { version, cipher: tlsOptions.name } : undefined,
    };
  }
}

function parametersOf(command: SMTPServerAddress | false): Parameters {
  return (command && command.args) || {};
}
