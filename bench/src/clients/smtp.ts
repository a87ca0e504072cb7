/** The least SMTP that drives any server, so that the load takes little of the cores. */
import { converse, type Endpoint, endpointOf } from './converse.ts';

export interface SmtpClient extends Disposable {
  /** Sends dot-stuffed `data`, and resolves with the first refusal or else the final reply. */
  send(from: string, to: string, data: Buffer): Promise<string>;
}

/** With `login`, the port is one with implicit TLS. */
export async function connectSmtp(
  where: number | Endpoint,
  login?: { user: string; password: string },
): Promise<SmtpClient> {
  const { socket, until } = converse({ ...endpointOf(where), isSecure: login !== undefined });
  const reply = (): Promise<string> => until(/^\d{3}( .*)?\r\n/m);
  await reply();
  socket.write('EHLO mx.sender0.test\r\n');
  await reply();
  if (login) {
    socket.write(`AUTH PLAIN ${btoa(`\0${login.user}\0${login.password}`)}\r\n`);
    const answer = await reply();
    if (!answer.startsWith('235')) throw new Error(`The login failed: ${answer}`);
  }
  return {
    async send(from, to, data) {
      socket.write(`MAIL FROM:<${from}>\r\nRCPT TO:<${to}>\r\nDATA\r\n`);
      const replies = [await reply(), await reply(), await reply()];
      const refusal = replies.find((line) => !/^[23]/.test(line));
      socket.write(refusal ? 'RSET\r\n' : data);
      const last = await reply();
      return refusal ?? last;
    },
    [Symbol.dispose]: () => void socket.end('QUIT\r\n'),
  };
}

/** RFC 5321 section 4.5.2, with the closing dot. `text` is latin1 and ends in CRLF. */
export function dotStuff(text: string): Buffer {
  return Buffer.from(`${text.replace(/(^|\r\n)\./g, '$1..')}.\r\n`, 'latin1');
}
