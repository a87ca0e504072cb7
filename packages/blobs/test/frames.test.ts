import { randomBytes } from 'node:crypto';
import { MasterKey } from '@postern/platform';
import { expect, test } from 'vitest';
import { newKeys, unwrapKeys } from '../src/blob-keys.ts';
import { decryptFrame, expandFrames, sealFrames } from '../src/frames.ts';

const masterKey = new MasterKey(randomBytes(32));

test('frames of every width of size come back from one stream', async () => {
  const sizes = [0, 1, 255, 256, 0, 65_791, 65_792, 2 ** 20, 7];
  const contents = sizes.flatMap((size) => [randomBytes(size), Buffer.alloc(size, 'Subject: again\r\n')]);
  const { keyAt } = newKeys(masterKey, contents.length);
  const sealed = await Promise.all(contents.map((bytes, index) => sealFrames(keyAt(index), bytes)));
  const frames = sealed.map((chunks, index) => decryptFrame(keyAt(index), 0, Buffer.concat(chunks.flat())));

  for (const count of [1, 10, frames.length]) {
    const expanded = await expandFrames(frames.slice(0, count));
    expect(expanded.map((bytes, index) => bytes.equals(contents[index]))).toEqual(Array(count).fill(true));
  }
});

test('a frame opens only with its own row, the master key and its own number', async () => {
  const { wrappedAt, keyAt } = newKeys(masterKey, 2);
  const frame = Buffer.concat((await sealFrames(keyAt(0), Buffer.from('secret'))).flat());
  const open = (master, wrapped, index) => decryptFrame(unwrapKeys(master, [wrapped])(0), index, frame);

  expect(String(await expandFrames([open(masterKey, wrappedAt(0), 0)]))).toBe('secret');
  expect(() => open(masterKey, wrappedAt(1), 0)).toThrow(/authenticate/);
  expect(() => open(new MasterKey(randomBytes(32)), wrappedAt(0), 0)).toThrow(/authenticate/);
  expect(() => open(masterKey, wrappedAt(0), 1)).toThrow(/authenticate/);
  expect(() => decryptFrame(wrappedAt(0), 0, frame)).toThrow(/authenticate/);
});
