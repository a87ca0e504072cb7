/** An SMTP server on 127.0.0.1 that takes everything and keeps only a count, so that it uses little of the cores. */
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const REPLIES: Record<string, string> = {
  EHLO: '250-sink\r\n250-PIPELINING\r\n250-SMTPUTF8\r\n250 8BITMIME',
  DATA: '354 Go on',
  QUIT: '221 Bye',
};
const STALL_MS = 10_000;
const END = '\r\n.\r\n';

export interface Sink extends Disposable {
  port: number;
  /** Resolves once this many more messages have arrived. Rejects if one of them lacks the mark. */
  expect(count: number): Promise<void>;
}

export async function startSink(mark: RegExp): Promise<Sink> {
  let arrived = 0;
  let awaited = 0;
  let lastArrivalAt = 0;
  let unmarked: string | undefined;

  function converse(socket: Socket): void {
    let input = '';
    let isInData = false;
    socket
      .setEncoding('latin1')
      .on('error', () => {})
      .write('220 sink\r\n');
    socket.on('data', (chunk: string) => {
      input += chunk;
      let replies = '';
      for (let end; (end = input.indexOf(isInData ? END : '\r\n')) !== -1;) {
        const text = input.slice(0, end);
        input = input.slice(end + (isInData ? END.length : 2));
        const verb: string = isInData ? '' : text.slice(0, 4).toUpperCase();
        if (isInData) [arrived, lastArrivalAt] = [arrived + 1, performance.now()];
        if (isInData && !mark.test(text)) unmarked = text.slice(0, 1500);
        replies += `${REPLIES[verb] ?? '250 Ok'}\r\n`;
        isInData = verb === 'DATA';
      }
      if (replies) socket.write(replies);
    });
  }

  const server = createServer({ noDelay: true }, converse);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : 0,
    async expect(count) {
      lastArrivalAt = performance.now();
      for (awaited += count; arrived < awaited;) {
        if (performance.now() - lastArrivalAt > STALL_MS) throw new Error(`Only ${arrived} of ${awaited} arrived.`);
        await sleep(5);
      }
      if (arrived > awaited) throw new Error(`The sink has ${arrived} messages, not ${awaited}.`);
      if (unmarked) throw new Error(`A message does not match ${mark}:\n${unmarked}`);
    },
    [Symbol.dispose]: () => void server.close(),
  };
}
