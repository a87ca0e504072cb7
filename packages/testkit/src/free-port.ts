import { randomInt } from 'node:crypto';
import { createServer, type Server } from 'node:net';

/** Below the kernel's ephemeral range, so that no outgoing connection takes a port while its server is stopped. */
const FIRST = 11_000;
const COUNT = 5000;

/**
 * A loopback port that no other test, in this run or another, is given while this process lives. The claim is a
 * listener on a twin port, which the kernel frees however the process ends.
 */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < COUNT; attempt++) {
    const port = FIRST + randomInt(COUNT);
    const claim = await tryListen(port + COUNT);
    if (!claim) continue;

    const trial = await tryListen(port);
    if (trial) {
      await trial[Symbol.asyncDispose]();
      claim.unref();
      return port;
    }
    claim.close();
  }
  throw new Error(`No port from ${FIRST} to ${FIRST + COUNT} is free.`);
}

function tryListen(port: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once('error', () => resolve(undefined)).listen(port, '127.0.0.1', () => resolve(server));
  });
}
