import { connect, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

export interface Conversation {
  socket: Socket;
  /** All the text up to the end of the pattern's first match. */
  until: (pattern: RegExp) => Promise<string>;
}

export function converse(port: number, { isSecure = false } = {}): Conversation {
  const where = { port, host: '127.0.0.1' };
  const socket: Socket = isSecure ? connectTls({ ...where, rejectUnauthorized: false }) : connect(where);
  socket.setNoDelay().setEncoding('latin1');
  let text = '';
  let failure: Error | undefined;
  let wake = (): void => {};
  const fail = (error: Error): void => {
    failure ??= error;
    wake();
  };
  socket.on('data', (chunk: string) => {
    text += chunk;
    wake();
  });
  socket.on('error', fail).on('close', () => fail(new Error(`The server closed the connection. ${text}`)));

  async function until(pattern: RegExp): Promise<string> {
    for (;;) {
      const match = pattern.exec(text);
      if (match) {
        const reply = text.slice(0, match.index + match[0].length);
        text = text.slice(reply.length);
        return reply;
      }
      if (failure) throw failure;
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }
  return { socket, until };
}
