/** Who is calling. A balancer tells whose connection it passes on by HAProxy's PROXY protocol, version 1 or 2. */
import { isIP, type Socket } from 'node:net';
import ipaddr from 'ipaddr.js';
import { parseIp } from './networks.ts';

const V2_SIGNATURE = Buffer.from('\r\n\r\n\0\r\nQUIT\n', 'latin1');
const V2_FIXED_BYTES = 16;
const PORTS_BYTES = 4;
const V1_MAX_BYTES = 107;
const [V2_LOCAL, V2_PROXY] = [0x20, 0x21];
const [INET, INET6] = [1, 2];
const PATIENCE_MS = 10_000;

interface Header {
  length: number;
  /** Nothing for the balancer's own connection, such as a health check. */
  ip: string | undefined;
}

export function peerAddress(socket: Socket): string {
  return unmapped(socket.remoteAddress ?? '');
}

/** Takes a balancer's header off the socket, and gives the client's address. Rejects if there is no sound header. */
export async function proxiedAddress(socket: Socket): Promise<string> {
  const peer = peerAddress(socket);
  return unmapped((await readProxyHeader(socket)) ?? peer);
}

async function readProxyHeader(socket: Socket): Promise<string | undefined> {
  using _deadline = setTimeout(() => socket.destroy(), PATIENCE_MS);
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes = Buffer.concat([bytes, chunk]);
    const header = bytes[0] === V2_SIGNATURE[0] ? parseV2(bytes) : parseV1(bytes);
    if (!header) continue;
    if (bytes.length > header.length) socket.unshift(bytes.subarray(header.length));
    return header.ip;
  }
  throw new Error('The connection ended before its PROXY header.');
}

function parseV1(bytes: Buffer): Header | undefined {
  const end = bytes.subarray(0, V1_MAX_BYTES).indexOf('\r\n');
  if (end === -1 && bytes.length < V1_MAX_BYTES) return undefined;
  const [word, family, ip = ''] = bytes.toString('latin1', 0, Math.max(end, 0)).split(' ');
  if (word === 'PROXY' && family === 'UNKNOWN') return { length: end + 2, ip: undefined };
  if (word !== 'PROXY' || family !== `TCP${isIP(ip)}` || isIP(ip) === 0) throw malformed();
  return { length: end + 2, ip };
}

function parseV2(bytes: Buffer): Header | undefined {
  if (bytes.length < V2_FIXED_BYTES) return undefined;
  const command = bytes.readUInt8(12);
  if (!bytes.subarray(0, 12).equals(V2_SIGNATURE) || (command !== V2_LOCAL && command !== V2_PROXY)) throw malformed();
  const length = V2_FIXED_BYTES + bytes.readUInt16BE(14);
  if (bytes.length < length) return undefined;

  const family = command === V2_PROXY ? bytes.readUInt8(13) >> 4 : 0;
  const addresses = bytes.subarray(V2_FIXED_BYTES, length);
  if (family !== INET && family !== INET6) return { length, ip: undefined };
  const size = family === INET ? 4 : 16;
  if (addresses.length < 2 * size + PORTS_BYTES) throw malformed();
  return { length, ip: ipaddr.fromByteArray([...addresses.subarray(0, size)]).toString() };
}

function unmapped(ip: string): string {
  return ip.includes(':') ? parseIp(ip).toString() : ip;
}

function malformed(): Error {
  return new Error('The balancer sent no PROXY header, or a malformed one.');
}
