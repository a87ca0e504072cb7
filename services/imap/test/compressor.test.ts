import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { inflateRawSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { Compressor } from '../src/wire/compressor.ts';

test('a slow client gets deflated text, a fast one stored blocks, and both are one stream', async () => {
  let now = 0;
  using _clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const wire: Buffer[] = [];
  const socket = new Writable({
    write(chunk, _, done) {
      wire.push(chunk);
      done();
    },
  });
  const compressor = new Compressor(socket);
  const sent: string[] = [];

  /** Gives the bytes on the wire for each byte of text. */
  async function send(writes: number, lines: number, msEach: number) {
    const [wireBefore, first] = [wire.length, sent.length];
    for (let count = 0; count < writes; count++, now += msEach) {
      sent.push(`* ${sent.length} FETCH (FLAGS (\\Seen \\Answered) INTERNALDATE "17-Jul-2026")\r\n`.repeat(lines));
      await new Promise((written) => compressor.write(sent.at(-1), written));
    }
    return Buffer.concat(wire.slice(wireBefore)).length / sent.slice(first).join('').length;
  }

  expect(await send(50, 1, 10)).toBeLessThan(0.4);
  expect(await send(12, 2000, 100)).toBeLessThan(0.1);
  await send(12, 2000, 1);
  expect(await send(12, 2000, 1)).toBeGreaterThan(1);
  await send(2, 1, 100);
  expect(await send(50, 1, 10)).toBeLessThan(0.4);
  await finished(compressor.end());
  expect(inflateRawSync(Buffer.concat(wire)).toString() === sent.join('')).toBe(true);
});
