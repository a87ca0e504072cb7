import { PASSWORD } from '../servers/server.ts';
import { converse, type Endpoint } from './converse.ts';

export interface ImapClient extends Disposable {
  /** Resolves with the whole response, and throws unless it is OK. */
  command(line: string): Promise<string>;
  /** For a response too large to keep. Resolves with its size, and ends the client's use. */
  drain(line: string): Promise<number>;
  /** Resolves once the server is idling. */
  idle(): Promise<unknown>;
}

export async function connectImap(where: number | Endpoint, address: string): Promise<ImapClient> {
  const { socket, until } = converse(where);
  async function command(line: string): Promise<string> {
    socket.write(`zz9 ${line}\r\n`);
    const reply = await until(/^zz9 .*\r\n/m);
    if (!/^zz9 OK/m.test(reply)) throw new Error(`IMAP ${line}: ${reply.slice(-200)}`);
    return reply;
  }
  async function drain(line: string): Promise<number> {
    socket.removeAllListeners('data').write(`zz9 ${line}\r\n`);
    let bytes = 0;
    let tail = '';
    for await (const chunk of socket as AsyncIterable<string>) {
      bytes += chunk.length;
      tail = (tail + chunk.slice(-200)).slice(-200);
      if (/^zz9 OK.*\r\n/m.test(tail)) return bytes;
      if (/^zz9 .*\r\n/m.test(tail)) break;
    }
    throw new Error(`IMAP ${line}: ${tail}`);
  }
  function idle(): Promise<unknown> {
    socket.write('zz9 IDLE\r\n');
    return until(/^\+.*\r\n/m);
  }
  await until(/\r\n/);
  await command(`LOGIN "${address}" "${PASSWORD}"`);
  return { command, drain, idle, [Symbol.dispose]: () => void socket.destroy() };
}
