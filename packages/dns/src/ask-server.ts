/**
 * One question to one recursive server: by UDP, then by TCP if the answer did not fit (RFC 7766).
 * `node:dns` is not used because it tells no TTL for TXT, MX or negative answers.
 */
import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { on, once } from 'node:events';
import { connect, isIP, isIPv6 } from 'node:net';
import * as packet from 'dns-packet';
import type { RecordType } from './read-answer.ts';

export interface Server {
  host: string;
  port: number;
}

/** The largest payload that is not fragmented on any common path. */
const UDP_PAYLOAD_BYTES = 1232;

/** Reads `192.0.2.1`, `192.0.2.1:53`, `2001:db8::1` or `[2001:db8::1]:53`. */
export function parseServer(text: string): Server {
  if (isIP(text)) return { host: text, port: 53 };
  const [, host = '', port = '53'] = /^\[?(.*?)\]?(?::(\d+))?$/.exec(text) ?? [];
  if (!isIP(host)) throw new Error(`"${text}" is not a DNS server. Write it as 192.0.2.1:53.`);
  return { host, port: Number(port) };
}

export async function askServer(
  server: Server,
  question: { name: string; type: RecordType },
  signal: AbortSignal,
): Promise<packet.Packet> {
  const query: packet.Packet = {
    type: 'query',
    id: randomInt(0x10000),
    // RFC 6840 section 5.7: AD in a question asks a validating server to say whether it vouches for the answer.
    flags: packet.RECURSION_DESIRED | packet.AUTHENTIC_DATA,
    questions: [question],
    additionals: [
      {
        type: 'OPT',
        name: '.',
        udpPayloadSize: UDP_PAYLOAD_BYTES,
        extendedRcode: 0,
        ednsVersion: 0,
        flags: 0,
        flag_do: false,
        options: [],
      },
    ],
  };
  const response = await askByUdp(server, query, signal);
  const isTruncated = ((response.flags ?? 0) & packet.TRUNCATED_RESPONSE) !== 0;
  return isTruncated ? askByTcp(server, query, signal) : response;
}

/** A socket to each question, so that a forger must guess the port as well as the id (RFC 5452). */
async function askByUdp(server: Server, query: packet.Packet, signal: AbortSignal) {
  await using socket = createSocket(isIPv6(server.host) ? 'udp6' : 'udp4');
  socket.connect(server.port, server.host);
  await once(socket, 'connect', { signal });
  socket.send(packet.encode(query));

  const datagrams: AsyncIterable<Buffer[]> = on(socket, 'message', { signal });
  for await (const [datagram] of datagrams) {
    const response = datagram && packet.decode(datagram);
    if (response && isResponseTo(query, response)) return response;
  }
  throw new Error('the socket closed without an answer');
}

async function askByTcp(server: Server, query: packet.Packet, signal: AbortSignal) {
  const socket = connect({ ...server, signal });
  socket.write(packet.streamEncode(query));

  let received = Buffer.alloc(0);
  const chunks: AsyncIterable<Buffer> = socket;
  for await (const chunk of chunks) {
    received = Buffer.concat([received, chunk]);
    if (received.length < 2 || received.length < 2 + received.readUInt16BE()) continue;
    const response = packet.decode(received.subarray(2));
    if (isResponseTo(query, response)) return response;
    break;
  }
  throw new Error('the connection closed without an answer');
}

function isResponseTo(query: packet.Packet, response: packet.Packet): boolean {
  const asked = query.questions?.[0];
  const echoed = response.questions?.[0];
  return (
    response.type === 'response' &&
    response.id === query.id &&
    echoed?.type === asked?.type &&
    echoed?.name.toLowerCase() === asked?.name
  );
}
