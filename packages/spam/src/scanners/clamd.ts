/** ClamAV's INSTREAM command, as clamd(8) describes it. */
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';

export type ClamdAnswer = { malware: string | undefined } | 'tooLarge';

const CHUNK_BYTES = 2 ** 20;

/** `address` is the path of a socket, or host:port. Rejects unless clamd has judged the whole content. */
export async function askClamd(address: string, content: Buffer, signal: AbortSignal): Promise<ClamdAnswer> {
  const socket = connect({ ...endpointOf(address), signal });
  try {
    socket.write('zINSTREAM\0');
    for (let start = 0; start < content.length; start += CHUNK_BYTES) {
      const chunk = content.subarray(start, start + CHUNK_BYTES);
      socket.write(lengthOf(chunk.length));
      socket.write(chunk);
    }
    socket.write(lengthOf(0));

    const answer = (await text(socket)).replace(/\0$/, '');
    if (answer.startsWith('INSTREAM size limit exceeded')) return 'tooLarge';
    const [isVerdict, malware] = /^stream: (?:OK|(.+) FOUND)$/.exec(answer) ?? [];
    if (!isVerdict) throw new Error(`it answered ${JSON.stringify(answer.slice(0, 200))}`);
    return { malware };
  } finally {
    socket.destroy();
  }
}

function endpointOf(address: string): { path: string } | { host: string; port: number } {
  if (address.startsWith('/')) return { path: address };
  const { hostname, port } = new URL(`tcp://${address}`);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port) };
}

function lengthOf(bytes: number): Buffer {
  const field = Buffer.alloc(4);
  field.writeUInt32BE(bytes);
  return field;
}
