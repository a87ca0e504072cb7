import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { seal, unseal, unsealInPlace } from '../src/seal.ts';

const [key, nonce] = [randomBytes(32), randomBytes(12)];
const MB = 1 << 20;

test.each([0, 1, MB, MB + 1, 3 * MB - 1])('%i bytes open as they were sealed, and not once changed', (size) => {
  const chunks = [randomBytes(size), randomBytes(5)];
  const sealed = Buffer.concat(seal(key, nonce, chunks));
  const changed = Buffer.from(sealed);
  changed[size] ^= 1;

  for (const open of [unseal, unsealInPlace]) {
    expect(open(key, nonce, sealed).equals(Buffer.concat(chunks))).toBe(true);
    expect(() => open(key, nonce, changed)).toThrow(/authenticate/);
  }
});
