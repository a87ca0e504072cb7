/**
 * A DNS server on loopback, for tests. Every name is NXDOMAIN until it is set. Nothing that it says
 * may be cached unless a test gives a TTL, so a change is seen by the next question.
 */
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import * as packet from 'dns-packet';

export type TestRecordType = 'A' | 'AAAA' | 'CNAME' | 'MX' | 'PTR' | 'SRV' | 'TLSA' | 'TXT';

export interface TestDns extends AsyncDisposable {
  /** As POSTERN_DNS_SERVERS takes it, such as `127.0.0.1:40123`. */
  readonly address: string;
  /** Each question received, such as `TXT far.test`. */
  readonly questions: readonly string[];
  /** Replaces the name's records of one type, and ends a failure. An MX value is `10 mx.far.test`. */
  set(name: string, type: TestRecordType, values: readonly string[], ttl?: number): void;
  /** Answers for the domain and all under it as a validating resolver does for a signed zone. */
  vouchFor(domain: string): void;
  /** Fails every question about the name, until the name is set again. */
  fail(name: string, how: 'servfail' | 'timeout'): void;
}

const SERVFAIL = 2;
const NXDOMAIN = 3;
const MAX_UDP_BYTES = 1232;

export async function startDns({ negativeTtl = 0 } = {}): Promise<TestDns> {
  const zone = new Map<string, Map<string, packet.Answer[]>>();
  const failures = new Map<string, 'servfail' | 'timeout'>();
  const signed = new Set<string>();
  const questions: string[] = [];

  function answer(query: packet.Packet): packet.Packet | undefined {
    const question = query.questions?.[0];
    if (!question) return undefined;
    const name = question.name.toLowerCase();
    questions.push(`${question.type} ${name}`);

    const response = { type: 'response', id: query.id, questions: [question] } satisfies packet.Packet;
    const isSigned = signed.values().some((domain) => `.${name}`.endsWith(`.${domain}`));
    const flags = packet.RECURSION_AVAILABLE | (isSigned ? packet.AUTHENTIC_DATA : 0);
    if (failures.get(name) === 'timeout') return undefined;
    if (failures.has(name)) return { ...response, flags: flags | SERVFAIL };

    const aliases = question.type === 'CNAME' ? [] : (zone.get(name)?.get('CNAME') ?? []);
    const owner = zone.get(aliases[0]?.type === 'CNAME' ? aliases[0].data : name);
    const records = owner?.get(question.type) ?? [];
    return {
      ...response,
      flags: owner ? flags : flags | NXDOMAIN,
      answers: [...aliases, ...records],
      authorities: records.length > 0 ? [] : [rootSoa(negativeTtl)],
    };
  }

  const listener = await listen(answer);
  return {
    address: `127.0.0.1:${listener.port}`,
    questions,
    set(name, type, values, ttl = 0) {
      const key = name.toLowerCase();
      const records = values.map((value) => toRecord(key, type, value, ttl));
      zone.set(key, (zone.get(key) ?? new Map<string, packet.Answer[]>()).set(type, records));
      failures.delete(key);
    },
    vouchFor: (domain) => void signed.add(domain),
    fail(name, how) {
      failures.set(name.toLowerCase(), how);
    },
    [Symbol.asyncDispose]: listener.close,
  };
}

/** Listens on one port by TCP and by UDP, where a long answer is truncated (RFC 7766). */
async function listen(
  answer: (query: packet.Packet) => packet.Packet | undefined,
): Promise<{ port: number; close: () => Promise<void> }> {
  const tcp = createServer((socket) => {
    socket.on('error', () => socket.destroy());
    socket.once('data', (bytes: Buffer) => {
      const response = answer(packet.decode(bytes.subarray(2)));
      socket.end(response ? packet.streamEncode(response) : '');
    });
  });
  const udp = createSocket('udp4', (bytes, peer) => {
    const response = answer(packet.decode(bytes));
    if (!response) return;
    const truncated = { ...response, answers: [], flags: packet.TRUNCATED_RESPONSE };
    const fits = packet.encodingLength(response) <= MAX_UDP_BYTES;
    udp.send(packet.encode(fits ? response : truncated), peer.port, peer.address);
  });

  await once(udp.bind(0, '127.0.0.1'), 'listening');
  const { port } = udp.address();
  try {
    await once(tcp.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    udp.close();
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    if (!isTaken) throw error;
    return listen(answer);
  }
  const close = async () => {
    await Promise.all([udp[Symbol.asyncDispose](), tcp[Symbol.asyncDispose]()]);
  };
  return { port, close };
}

function toRecord(name: string, type: TestRecordType, value: string, ttl: number): packet.Answer {
  if (type === 'TXT') return { name, type, ttl, data: value.match(/.{1,255}/gs) ?? [''] };
  if (type === 'SRV') {
    const [, , port, target = '.'] = value.split(' ');
    return { name, type, ttl, data: { port: Number(port), target } };
  }
  if (type === 'TLSA') {
    const [usage = 0, selector = 0, matchingType = 0] = value.split(' ').map(Number);
    const certificate = Buffer.from(value.slice(value.lastIndexOf(' ') + 1), 'hex');
    return { name, type, ttl, data: { usage, selector, matchingType, certificate } };
  }
  if (type !== 'MX') return { name, type, ttl, data: value };
  const [preference, exchange = '.'] = value.split(' ');
  return { name, type, ttl, data: { preference: Number(preference), exchange } };
}

function rootSoa(ttl: number): packet.Answer {
  return { name: '.', type: 'SOA', ttl, data: { mname: '.', rname: '.', minimum: ttl } };
}
