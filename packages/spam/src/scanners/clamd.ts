/** ClamAV's INSTREAM command, as clamd(8) describes it. */
import { connect } from 'node:net';
import { describeError } from '@postern/platform';

export type ClamdAnswer = { malware: string | undefined } | 'tooLarge';

const CHUNK_BYTES = 2 ** 16;

/** `address` is the path of a socket, or host:port. Rejects unless clamd has judged the whole content. */
export async function askClamd(address: string, content: Buffer, signal: AbortSignal): Promise<ClamdAnswer> {
  const socket = connect({ ...endpointOf(address), signal });
  let answer = '';
  let failure: unknown;
  socket.on('data', (bytes) => (answer += String(bytes))).on('error', (error) => (failure = error));
  const closed = new Promise((resolve) => socket.once('close', resolve));

  // A piece at a time, since clamd answers and hangs up as soon as it has had too much.
  socket.write('zINSTREAM\0');
  for (let start = 0; start < content.length && answer === '' && socket.writable; start += CHUNK_BYTES) {
    const chunk = content.subarray(start, start + CHUNK_BYTES);
    await new Promise((resolve) =>
      socket.write(Buffer.concat([lengthOf(chunk.length), chunk]), () => setImmediate(resolve)),
    );
  }
  if (answer === '' && socket.writable) socket.write(lengthOf(0));
  await closed;

  if (answer.startsWith('INSTREAM size limit exceeded')) return 'tooLarge';
  const [isVerdict, malware] = /^stream: (?:OK|(.+) FOUND)\0$/.exec(answer) ?? [];
  if (!isVerdict)
    throw new Error(failure ? describeError(failure) : `it answered ${JSON.stringify(answer.slice(0, 200))}`);
  return { malware };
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
