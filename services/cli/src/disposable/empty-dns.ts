import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

const HEADER_BYTES = 12;
const NO_SUCH_NAME = 0x8183;

/** A resolver on loopback for which no name exists, so that a test's senders are never looked up on the Internet. */
export async function startEmptyDns(): Promise<Socket> {
  const socket = createSocket('udp4', (question, { port, address }) => {
    if (question.length < HEADER_BYTES) return;
    question.writeUInt16BE(NO_SUCH_NAME, 2);
    socket.send(question, port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return socket.unref();
}
