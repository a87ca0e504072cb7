/** One SMTP connection to another server, on nodemailer's SMTPConnection. It carries many messages, one at a time. */
import { once } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import type { Outcome, QueuedRecipient, SourceAddress } from '@postern/outbox';
import { describeError } from '@postern/platform';
import SMTPConnection, { type SMTPError } from 'nodemailer/lib/smtp-connection';
import type { Content } from './contents.ts';
import type { Job, Outcomes } from './jobs.ts';
import { Setback, statusOf } from './setback.ts';

/** Short, since the next address is tried only afterwards. The others follow RFC 5321 §4.5.3.2. */
const CONNECT_MS = 15_000;
const TIMEOUTS = { connectionTimeout: 300_000, greetingTimeout: 300_000, socketTimeout: 600_000 };
const MAX_MESSAGES = 100;
const MAX_REPLY_BYTES = 64 * 1024;

export interface Hop {
  host: string;
  address: string;
  port: number;
  helo: string;
  source: SourceAddress | undefined;
  tls: 'never' | 'starttls' | 'implicit';
}

/** The connection broke, or the claim ended, before the message was complete. Trying again cannot repeat it. */
export class Interrupted extends Setback {}

/** The server was reached, and TLS could not be set up. */
export class HandshakeFailure extends Setback {}

/** The library has one NOTIFY and ORCPT for all recipients, and sets SMTPUTF8 only for addresses. */
class Connection extends SMTPConnection {
  declare readonly _supportedExtensions: string[];
  declare readonly _maxAllowedSize: number;
  /** Added to the MAIL or RCPT command that starts with the key. */
  readonly parameters = new Map<string, string>();

  _sendCommand(command: string, logged?: string): void {
    const added = this.parameters.get(command.slice(0, command.indexOf('>') + 1)) ?? '';
    const inherited: unknown = Reflect.get(SMTPConnection.prototype, '_sendCommand');
    if (typeof inherited !== 'function') throw new Error('nodemailer no longer has _sendCommand.');
    inherited.call(this, command + added, logged);
  }
}

export class Session {
  readonly hop: Hop;
  /** The TLS version and how the server was authenticated, for the operator. */
  tls: string | undefined;
  readonly #connection: Connection;
  #sent = 0;
  #needsReset = false;

  private constructor(hop: Hop, connection: Connection) {
    this.hop = hop;
    this.#connection = connection;
  }

  /** Connects, and goes as far as the EHLO after STARTTLS. The caller judges the certificate. */
  static async open(hop: Hop, signal: AbortSignal): Promise<Session> {
    const { host, address, port, helo, source, tls } = hop;
    const socket = connect({ host: address, port, localAddress: source?.address, noDelay: true, signal });
    try {
      await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_MS) }).catch((error: unknown) => {
        throw socket.destroyed ? error : new Error('the connection timed out');
      });
      const connection = new Connection({
        ...TIMEOUTS,
        connection: socket,
        host,
        port,
        name: helo,
        secure: tls === 'implicit',
        ignoreTLS: tls === 'never',
        opportunisticTLS: true,
        maxResponseSize: MAX_REPLY_BYTES,
        tls: { rejectUnauthorized: false, minVersion: 'TLSv1.2' },
      });
      await new Promise<void>((resolve, reject) => {
        connection.on('error', reject).on('end', () => reject(new Error('the server closed the connection')));
        connection.connect((error) => (error ? reject(error) : resolve()));
      }).catch((error: unknown) => {
        if (!connection.upgrading && !connection.secure && errorOf(error).code !== 'ETLS') throw error;
        if (errorOf(error).response) throw error;
        throw new HandshakeFailure({
          host,
          status: '4.7.5',
          reply: `TLS with ${host} failed: ${describeError(error)}`,
        });
      });
      return new Session(hop, connection);
    } catch (error) {
      socket.destroy();
      if (error instanceof Setback) throw error;
      // A refusal of the connection says nothing about any recipient, so it is never final.
      const { response } = errorOf(error);
      const reply = response ?? `Cannot reach ${host}${isIP(host) ? '' : ` at ${address}`}: ${describeError(error)}`;
      throw new Setback({ host, reply, status: response ? statusOf(response, '4') : '4.4.1' }, { isHostDown: true });
    }
  }

  get socket() {
    return this.#connection._socket || undefined;
  }

  get tlsSocket(): TLSSocket | undefined {
    return this.socket instanceof TLSSocket ? this.socket : undefined;
  }

  get isUsable(): boolean {
    return !this.#connection.destroyed && this.#sent < MAX_MESSAGES;
  }

  get isReused(): boolean {
    return this.#sent > 1;
  }

  offers(extension: string): boolean {
    return this.#connection._supportedExtensions.includes(extension);
  }

  async logIn(login: { user: string; pass: string }): Promise<void> {
    await this.#command((done) => this.#connection.login({ ...login }, done)).catch((error: unknown) => {
      const reply = errorOf(error).response ?? describeError(error);
      throw new Setback({ ...this.#way(), status: statusOf(reply, '4'), reply }, { isHostDown: true });
    });
  }

  /** One transaction. Rejects only with `Interrupted`. */
  async send(job: Job, sender: string, content: Content): Promise<Outcomes> {
    const { details, recipients } = job.entry;
    const unfit = this.#checkFit(job, sender, content);
    if (unfit) return { ...this.#way(), ...unfit };

    this.#sent++;
    const data = fenced(job, content, this.socket);
    const envelope = {
      from: sender,
      to: recipients.map(({ address }) => address),
      size: content.size,
      use8BitMime: content.has8BitData,
      requireTLSExtensionEnabled: details.requireTls,
      dsn: { ret: details.ret, envid: details.envid },
      rejectedErrors: new Array<SMTPError>(),
    };
    let reply: string;
    try {
      if (this.#needsReset) await this.#command((done) => this.#connection.reset(done));
      this.#setParameters(job, sender, content);
      reply = await new Promise<string>((resolve, reject) => {
        this.#connection.send(envelope, data.stream, (error, info) =>
          error ? reject(error) : resolve(info?.response ?? ''),
        );
      });
      this.#needsReset = false;
    } catch (error) {
      const { response, code, command } = errorOf(error);
      // Only these are answers to this transaction. After anything else the conversation is out of step.
      const isAnswer =
        response !== undefined && (code === 'EENVELOPE' || code === 'EMESSAGE' || response.startsWith('421'));
      if (!isAnswer) {
        this.socket?.destroy();
        this.#connection.close();
      }
      this.#needsReset = true;
      reply = isAnswer ? response : `The connection to ${this.hop.host} broke: ${describeError(error)}`;
      const outcome = { ...this.#way(), status: isAnswer ? statusOf(reply) : '4.4.2', reply };
      if ((!isAnswer || command === 'RSET') && !data.isComplete) throw new Interrupted(outcome);
      if (!isAnswer) return outcome;
      if (command === 'MAIL FROM') envelope.rejectedErrors = [];
    }

    // The library keeps each refusal of a recipient on the envelope, whatever became of the transaction.
    const refusals = new Map(envelope.rejectedErrors.map(({ recipient, response }) => [recipient, response]));
    const isTaken = data.isComplete && reply.startsWith('2');
    return ({ address }: QueuedRecipient): Outcome => {
      const refusal = refusals.get(address);
      const words = refusal ?? reply;
      // RFC 5321 §4.5.3.1.10: 552 for too many recipients is to be read as 452.
      const isTemporary =
        (words.startsWith('2') && !isTaken) || /^552[ -](5\.5\.3|.*too many recipients)/i.test(refusal ?? '');
      const status = isTemporary ? statusOf(words, '4') : statusOf(words);
      return { ...this.#way(), status, reply: words, hasPassedDsn: this.offers('DSN') };
    };
  }

  close(): void {
    if (this.#connection.destroyed) return;
    this.#connection.quit();
    this.#connection.close();
  }

  #checkFit({ entry }: Job, sender: string, content: Content): Outcome | undefined {
    const { host } = this.hop;
    const limit = this.#connection._maxAllowedSize;
    if (limit > 0 && content.size > limit) {
      return {
        status: '5.3.4',
        reply: `${host} takes messages of up to ${limit} bytes, and this one has ${content.size}.`,
      };
    }
    // RFC 6531 §3.2. Eight-bit header text from a client that declared nothing goes as it came.
    const needsUtf8 = hasUtf8Address(sender, entry.recipients) || (entry.details.smtpUtf8 && content.has8BitHeader);
    if (!needsUtf8 || this.offers('SMTPUTF8')) return undefined;
    return { status: '5.6.7', reply: `The message has addresses or headers in UTF-8, and ${host} lacks SMTPUTF8.` };
  }

  #setParameters({ entry: { recipients, details } }: Job, sender: string, content: Content): void {
    const { parameters } = this.#connection;
    parameters.clear();
    if (details.smtpUtf8 && content.has8BitHeader && !hasUtf8Address(sender, recipients)) {
      parameters.set(`MAIL FROM:<${sender}>`, ' SMTPUTF8');
    }
    for (const { address, dsn } of this.offers('DSN') ? recipients : []) {
      const notify = dsn?.notify ? ` NOTIFY=${dsn.notify.join(',')}` : '';
      const orcpt = dsn?.orcpt && isAsciiText(dsn.orcpt) ? ` ORCPT=${xtext(dsn.orcpt)}` : '';
      parameters.set(`RCPT TO:<${address}>`, notify + orcpt);
    }
  }

  /** The library answers no callback when the connection breaks in the middle of these commands. */
  #command(start: (done: (error: Error | null) => void) => void): Promise<void> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const ended = () => reject(new Error('the server closed the connection'));
    this.#connection.once('end', ended);
    start((error) => (error ? reject(error) : resolve()));
    return promise.finally(() => this.#connection.off('end', ended));
  }

  #way() {
    return { host: this.hop.host, tls: this.tls };
  }
}

/** The message as a stream that ends, and so lets the final dot go out, only while the job is still ours. */
function fenced(job: Job, content: Content, socket: Socket | undefined) {
  const data = { isComplete: false, stream: Readable.from(chunks(), { highWaterMark: 0 }) };
  async function* chunks(): AsyncGenerator<Buffer> {
    // A small message and its dot then leave in one packet.
    socket?.cork();
    setImmediate(() => socket?.uncork());
    yield* content.chunks();
    if (!job.isOurs) throw new Error('the message is no longer ours to send');
    data.isComplete = true;
  }
  return data;
}

function errorOf(error: unknown): Partial<SMTPError> {
  return error instanceof Error ? error : {};
}

function hasUtf8Address(sender: string, recipients: QueuedRecipient[]): boolean {
  return !isAsciiText(sender) || recipients.some(({ address }) => !isAsciiText(address));
}

function isAsciiText(text: string): boolean {
  return /^[ -~]*$/.test(text);
}

/** RFC 3461 §4. */
function xtext(text: string): string {
  return text.replace(/[ +=]/g, (character) => `+${character.charCodeAt(0).toString(16).toUpperCase()}`);
}
