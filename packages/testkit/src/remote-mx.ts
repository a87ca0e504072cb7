/** Another domain's mail server on loopback. It keeps what it is sent, and answers as a test tells it to. */
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { TLSSocket } from 'node:tls';

export interface RemoteOptions {
  /** A loopback address, such as 127.0.0.2. */
  host: string;
  port: number;
  extensions?: string[];
  /** Offers STARTTLS with this identity. With `broken` it agrees, and then hangs up. */
  tls?: { key: string; cert: string } | 'broken';
}

export interface RemoteMessage {
  /** The MAIL command and the accepted RCPT commands, as they were sent. */
  mail: string;
  rcpts: string[];
  from: string;
  to: string[];
  raw: Buffer;
  isSecure: boolean;
  helo: string;
  client: string | undefined;
}

/** Is given `CONNECT`, each command, and `.` for the end of a message. Undefined gives the usual reply. */
export type RemoteScript = (command: string) => string | undefined | Promise<string | undefined>;

export class RemoteMx implements AsyncDisposable {
  readonly messages: RemoteMessage[] = [];
  readonly commands: string[] = [];
  connections = 0;
  mostAtOnce = 0;
  script: RemoteScript = () => undefined;
  readonly #options: RemoteOptions;
  readonly #open = new Set<Socket>();
  readonly #server = createServer((socket) => this.#accept(socket));

  private constructor(options: RemoteOptions) {
    this.#options = options;
  }

  static async start(options: RemoteOptions): Promise<RemoteMx> {
    const remote = new RemoteMx(options);
    await once(remote.#server.listen(options.port, options.host), 'listening');
    return remote;
  }

  /** How many connections are open. */
  get open(): number {
    return this.#open.size;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const socket of this.#open) socket.destroy();
    await this.#server[Symbol.asyncDispose]();
  }

  #accept(socket: Socket): void {
    this.connections++;
    this.mostAtOnce = Math.max(this.mostAtOnce, this.#open.add(socket).size);
    socket.on('error', () => {}).on('close', () => this.#open.delete(socket));
    this.#converse(socket).catch(() => socket.destroy());
  }

  async #converse(plain: Socket): Promise<void> {
    const { extensions = ['PIPELINING', '8BITMIME'], tls } = this.#options;
    let socket = plain;
    let input = '';
    let helo = '';
    let envelope: string[] = [];

    async function readUntil(end: string): Promise<string> {
      while (!input.includes(end)) {
        const chunk = socket.read() as Buffer | null;
        if (chunk) input += chunk.toString('latin1');
        else if (socket.readableEnded || socket.destroyed) throw new Error('The client has gone.');
        else await once(socket, 'readable');
      }
      const text = input.slice(0, input.indexOf(end));
      input = input.slice(text.length + end.length);
      return text;
    }
    const answer = async (command: string, usual: string): Promise<boolean> => {
      const reply = (await this.script(command)) ?? usual;
      socket.write(`${reply}\r\n`);
      if (/^(421|221)/.test(reply)) socket.end();
      return /^[23]/.test(reply);
    };

    for (await answer('CONNECT', '220 remote ready'); ;) {
      const command = Buffer.from(await readUntil('\r\n'), 'latin1').toString();
      const verb = command.slice(0, 4).toUpperCase();
      this.commands.push(command);
      if (verb === 'EHLO') {
        helo = command.slice(5);
        const offered = ['remote', ...extensions, ...(tls && socket === plain ? ['STARTTLS'] : [])];
        await answer(command, `${offered.map((line) => `250-${line}\r\n`).join('')}250 OK`);
      } else if (verb === 'STAR' && tls) {
        if (!(await answer(command, '220 Go ahead'))) continue;
        if (tls === 'broken') return void socket.end();
        socket = new TLSSocket(plain, { ...tls, isServer: true }).on('error', () => {});
      } else if (verb === 'MAIL') {
        envelope = (await answer(command, '250 2.1.0 Ok')) ? [command] : [];
      } else if (verb === 'RCPT') {
        if (await answer(command, envelope.length > 0 ? '250 2.1.5 Ok' : '503 5.5.1 Send MAIL first'))
          envelope.push(command);
      } else if (verb === 'DATA') {
        if (!(await answer(command, envelope.length > 1 ? '354 Go ahead' : '554 5.5.1 No valid recipients'))) continue;
        input = `\r\n${input}`;
        const raw = Buffer.from(`${(await readUntil('\r\n.\r\n')).replaceAll('\r\n.', '\r\n').slice(2)}\r\n`, 'latin1');
        const [mail = '', ...rcpts] = envelope;
        const [from = '', ...to] = envelope.map((line) => /<(.*)>/.exec(line)?.[1] ?? '');
        const message = { mail, rcpts, from, to, raw, helo, isSecure: socket !== plain, client: plain.remoteAddress };
        if (await answer('.', '250 2.0.0 Taken')) this.messages.push(message);
      } else {
        await answer(command, { QUIT: '221 Bye', AUTH: '235 2.7.0 Welcome' }[verb] ?? '250 Ok');
      }
    }
  }
}
