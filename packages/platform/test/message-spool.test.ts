import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { expect, test } from 'vitest';
import { MemoryBudget, MessageSpool } from '../src/index.ts';

test('messages in memory share 32 MB, and give it back when they are discarded', async () => {
  const chunk = Buffer.alloc(3 * 2 ** 20);
  const spools = Array.from({ length: 12 }, () => new MessageSpool(tmpdir()));

  expect(spools.findIndex((spool) => spool.add(chunk))).toBe(10);
  for (const spool of spools) await spool.discard();

  const later = new MessageSpool(tmpdir());
  expect([later.add(chunk), later.add(chunk)]).toEqual([false, true]);
  await later.discard();
});

test.for([1, 3, 100])('a message of %i pieces is read whole, with a prefix of any length', async (count) => {
  const pieces = Array.from({ length: count }, () => randomBytes(65_536));
  const spool = new MessageSpool(tmpdir());
  for (const piece of pieces) if (spool.add(piece)) await spool.flush();

  await spool.read(new MemoryBudget(2 ** 20), async (content) => {
    for (const prefix of [randomBytes(300), randomBytes(5000)]) {
      expect(content.withPrefix(prefix).equals(Buffer.concat([prefix, ...pieces]))).toBe(true);
    }
    expect(content.bytes.equals(Buffer.concat(pieces))).toBe(true);
  });
  await spool.discard();
});
