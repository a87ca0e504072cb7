/** A loopback DNS server with the senders' SPF, DKIM and DMARC records, and addresses for dead hosts. Every other name is NXDOMAIN. */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { DKIM_RECORD } from './dkim.ts';
import { SENDER_DOMAINS } from './mail.ts';

/** Each name under it has the address 127.0.0.2, where nothing listens. */
export const DEAD_ZONE = 'dead.test';

const A = 1;
const TXT = 16;
const HEADER_BYTES = 12;
/** Goes with every negative answer, which may then be cached for 300 s (RFC 2308). */
const ROOT_SOA = Buffer.from(`00000600010000012c00160000${'0000012c'.repeat(5)}`, 'hex');
/** The question's name, type TXT, class IN, 300 s. */
const TXT_ANSWER = Buffer.from('c00c001000010000012c', 'hex');
/** The same for type A, with its address. */
const DEAD_ANSWER = Buffer.from('c00c000100010000012c00047f000002', 'hex');

const records = new Map(
  SENDER_DOMAINS.flatMap((domain): [string, string][] => [
    [domain, 'v=spf1 ip4:127.0.0.0/8 -all'],
    [`_dmarc.${domain}`, 'v=DMARC1; p=reject'],
    [`s1._domainkey.${domain}`, DKIM_RECORD],
  ]),
);

/** Resolves with the port. */
export async function serveDns(address = '127.0.0.1'): Promise<number> {
  const socket = createSocket('udp4');
  socket.on('message', (query, peer) => socket.send(answer(query), peer.port, peer.address));
  await once(socket.bind(0, address), 'listening');
  return socket.unref().address().port;
}

/** RFC 1035 section 4.1. */
function answer(query: Buffer): Buffer {
  const labels = [];
  let at = HEADER_BYTES;
  for (let length = query.readUInt8(at); length > 0; length = query.readUInt8(at)) {
    labels.push(query.toString('latin1', at + 1, at + 1 + length));
    at += length + 1;
  }
  const name = labels.join('.').toLowerCase();
  const text = records.get(name);
  const isDead = name.endsWith(`.${DEAD_ZONE}`);
  const exists = text !== undefined || isDead;
  const found = exists && query.readUInt16BE(at + 1) === (isDead ? A : TXT);
  const record = text === undefined ? DEAD_ANSWER : txt(text);
  const flags = [0x85, exists ? 0x80 : 0x83];
  const counts = [0, 1, 0, Number(found), 0, Number(!found), 0, 0];
  const question = query.subarray(HEADER_BYTES, at + 5);
  return Buffer.concat([query.subarray(0, 2), Buffer.from([...flags, ...counts]), question, found ? record : ROOT_SOA]);
}

function txt(text: string): Buffer {
  const pieces = text.match(/.{1,255}/g) ?? [];
  const data = Buffer.concat(pieces.map((piece) => Buffer.from([piece.length, ...Buffer.from(piece)])));
  return Buffer.concat([TXT_ANSWER, Buffer.from([data.length >> 8, data.length & 255]), data]);
}
