import { PASSWORD } from '../servers/server.ts';
import { converse } from './converse.ts';

export interface ImapClient extends Disposable {
  /** Resolves with the whole response, and throws unless it is OK. */
  command(line: string): Promise<string>;
}

export async function connectImap(port: number, address: string): Promise<ImapClient> {
  const { socket, until } = converse(port);
  async function command(line: string): Promise<string> {
    socket.write(`zz9 ${line}\r\n`);
    const reply = await until(/^zz9 .*\r\n/m);
    if (!/^zz9 OK/m.test(reply)) throw new Error(`IMAP ${line}: ${reply.slice(-200)}`);
    return reply;
  }
  await until(/\r\n/);
  await command(`LOGIN "${address}" "${PASSWORD}"`);
  return { command, [Symbol.dispose]: () => void socket.destroy() };
}
