import { isIP } from 'node:net';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { peerAddress, placeOf, proxiedAddress } from '@postern/platform';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const v2 = (hex) => Buffer.from(`0d0a0d0a000d0a515549540a${hex}`, 'hex');
const HEADERS = [
  [Buffer.from('PROXY TCP4 192.0.2.1 192.0.2.2 1 25\r\n'), '192.0.2.1'],
  [Buffer.from('PROXY TCP6 2001:DB8:0::7 ::1 1 25\r\n'), '2001:db8::7'],
  [Buffer.from('PROXY UNKNOWN\r\n'), '127.0.0.1'],
  [v2('2111000cc0000201c000020200010019'), '192.0.2.1'],
  [v2(`21210024${'ffffc0000201'.padStart(32, '0')}${'0'.repeat(40)}`), '192.0.2.1'],
  [v2('20000000'), '127.0.0.1'],
];

function socketWith(bytes, cut) {
  const chunks = [bytes.subarray(0, cut), bytes.subarray(cut)];
  return Object.assign(Readable.from(chunks, { objectMode: false }), { remoteAddress: '::ffff:127.0.0.1' });
}

test('a header gives its address however it is cut, and what follows it stays', async () => {
  for (const [header, ip] of HEADERS) {
    for (let cut = 1; cut <= header.length + 2; cut++) {
      const socket = socketWith(Buffer.concat([header, Buffer.from('EHLO a\r\n')]), cut);
      expect([await proxiedAddress(socket), await text(socket)]).toEqual([ip, 'EHLO a\r\n']);
    }
  }
});

test('a damaged header is refused in words, or still gives an address', async () => {
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...HEADERS), damage, async ([header], changes) => {
    const bytes = Buffer.from(header);
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    const outcome = await proxiedAddress(socketWith(bytes, 5)).catch(({ message }) => message);
    expect(isIP(outcome) > 0 || outcome.includes('PROXY header'), outcome).toBe(true);
  });
  await fc.assert(property, { seed: 107, numRuns: 2000 });
});

test.each(['eth0', 'br-lan', 'eth0.100', 'my_if'])('a link-local client on %s has an address and a place', (name) => {
  const remoteAddress = `fe80::1%${name}`;
  expect([peerAddress({ remoteAddress }), placeOf(remoteAddress).address]).toEqual(['fe80::1', 'fe80::/64']);
});
