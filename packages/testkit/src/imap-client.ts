/** IMAP as it is on the wire, for tests that are about exact bytes. All text has one character for each byte. */
import { connect, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

export class ImapConversation implements Disposable {
  socket: Socket;
  #text = '';
  #isClosed = false;
  #wake = () => {};
  #tags = 0;

  constructor(port: number) {
    this.socket = this.#listen(connect({ port, host: '127.0.0.1', noDelay: true }));
  }

  static async logIn(port: number, { address, password }: { address: string; password: string }) {
    const conversation = new ImapConversation(port);
    await conversation.until(/\r\n/);
    await conversation.ok(`LOGIN "${address}" "${password}"`);
    return conversation;
  }

  send(bytes: string | Buffer): void {
    this.socket.write(bytes, 'latin1');
  }

  /** All that comes up to the end of the pattern's first match. */
  async until(pattern: RegExp): Promise<string> {
    for (;;) {
      const match = pattern.exec(this.#text);
      if (match) {
        const taken = this.#text.slice(0, match.index + match[0].length);
        this.#text = this.#text.slice(taken.length);
        return taken;
      }
      if (this.#isClosed) throw new Error(`The server closed the connection after: ${this.#text.slice(-500)}`);
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  /** The whole response to a command, without the tag of its last line. */
  async say(command: string): Promise<string> {
    const tag = `tag${++this.#tags}`;
    this.send(`${tag} ${command}\r\n`);
    return (await this.until(new RegExp(`^${tag} .*\\r\\n`, 'm'))).replace(new RegExp(`^${tag} `, 'm'), '');
  }

  /** As `say`, but throws unless the command succeeds. */
  async ok(command: string): Promise<string> {
    const response = await this.say(command);
    if (!/(^|\n)OK .*\r\n$/.test(response.slice(-4000))) throw new Error(`${command.slice(0, 200)}: ${response}`);
    return response;
  }

  /** `target` is the mailbox, with any flags and date. A string is sent as UTF-8. */
  append(target: string, raw: string | Buffer): Promise<string> {
    const bytes = Buffer.from(raw).toString('latin1');
    return this.ok(`APPEND ${target} {${bytes.length}+}\r\n${bytes}`);
  }

  /** Begins the handshake. The test server's certificate is self-signed. */
  startTls(): void {
    this.socket = this.#listen(
      connectTls({ socket: this.socket.removeAllListeners('data'), rejectUnauthorized: false }),
    );
  }

  [Symbol.dispose](): void {
    this.socket.destroy();
  }

  #listen(socket: Socket): Socket {
    socket.on('data', (chunk: Buffer) => {
      this.#text += chunk.toString('latin1');
      this.#wake();
    });
    socket.on('close', () => {
      this.#isClosed = true;
      this.#wake();
    });
    return socket.on('error', () => {});
  }
}
