/** The least SMTP that a test needs, with the bytes sent exactly as given. */
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

export interface Conversation extends Disposable {
  /** The next whole reply, its lines joined by LF. */
  reply(): Promise<string>;
  say(line: string): Promise<string>;
  /** Resolves with the final reply, or the first refusal. */
  send(envelope: TestEnvelope): Promise<string>;
}

export interface TestEnvelope {
  from?: string;
  to: string | string[];
  /** A string is sent as UTF-8. It must end in CRLF. */
  raw: string | Buffer;
}

/** Connects, and says EHLO. `opening` is sent before the greeting, as a PROXY header is. */
export async function converse(port: number, opening?: string | Buffer): Promise<Conversation> {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  const lines = createInterface({ input: socket, crlfDelay: Infinity })[Symbol.asyncIterator]();
  socket.on('error', () => {});
  if (opening) socket.write(opening);

  async function reply(): Promise<string> {
    const line = await lines.next();
    if (line.done) throw new Error('The server closed the connection.');
    return line.value[3] === '-' ? `${line.value}\n${await reply()}` : line.value;
  }

  function say(line: string): Promise<string> {
    socket.write(`${line}\r\n`);
    return reply();
  }

  async function send({ from = 'sender@far.test', to, raw }: TestEnvelope): Promise<string> {
    const utf8 = /^[ -~]*$/.test([from, to].join()) ? '' : ' SMTPUTF8';
    for (const line of [
      `MAIL FROM:<${from}>${utf8}`,
      ...[to].flat().map((address) => `RCPT TO:<${address}>`),
      'DATA',
    ]) {
      const answer = await say(line);
      if (/^[23]/.test(answer)) continue;
      await say('RSET');
      return answer;
    }
    socket.write(
      `${Buffer.from(raw)
        .toString('latin1')
        .replace(/(^|\r\n)\./g, '$1..')}.\r\n`,
      'latin1',
    );
    return reply();
  }

  await reply();
  await say('EHLO mx.far.test');
  return { reply, say, send, [Symbol.dispose]: () => socket.destroy() };
}

export class SmtpClient {
  readonly port: number;

  constructor(port: number) {
    this.port = port;
  }

  /** Sends one message on a new connection, and resolves with the reply, whatever it is. */
  async offer(envelope: TestEnvelope): Promise<string> {
    using conversation = await converse(this.port);
    return await conversation.send(envelope);
  }

  /** Resolves with the queue id; rejects unless the message is accepted. */
  async send(envelope: TestEnvelope): Promise<string> {
    const reply = await this.offer(envelope);
    const queueId = /^250 .*queued as (\w+)/.exec(reply)?.[1];
    if (queueId === undefined) throw new Error(`The message was not accepted: ${reply}`);
    return queueId;
  }
}
