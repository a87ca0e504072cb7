import { connect, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';

export interface Conversation {
  socket: Socket;
  /** All the text up to the end of the pattern's first match. */
  until: (pattern: RegExp) => Promise<string>;
}

export interface Endpoint {
  host: string;
  port: number;
  isSecure?: boolean;
  /** Silence for this long is a failure. */
  timeoutMs?: number;
}

/** A number is a port on loopback. */
export function endpointOf(where: number | Endpoint): Endpoint {
  return typeof where === 'number' ? { host: '127.0.0.1', port: where } : where;
}

export function converse(where: number | Endpoint): Conversation {
  const { host, port, isSecure, timeoutMs = 0 } = endpointOf(where);
  const socket: Socket = isSecure ? connectTls({ host, port, rejectUnauthorized: false }) : connect({ host, port });
  socket.setTimeout(timeoutMs, () => socket.destroy(new Error(`${host} was silent for ${timeoutMs} ms.`)));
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
