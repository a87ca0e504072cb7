/**
 * A blob's row holds 32 random bytes, and its key is their decryption under the master key. So neither the row nor the
 * master key opens it alone, and nothing does once the row is gone. The wrapping needs no tag, since each frame has one,
 * and no nonce, since no block comes twice.
 */
import { createDecipheriv, randomBytes } from 'node:crypto';
import type { MasterKey } from '@postern/platform';

const KEY_BYTES = 32;

/** Keys by their index. */
type Keys = (index: number) => Buffer;

export function newKeys(masterKey: MasterKey, count: number): { wrappedAt: Keys; keyAt: Keys } {
  const wrapped = randomBytes(KEY_BYTES * count);
  return { wrappedAt: keysIn(wrapped), keyAt: unwrapKeys(masterKey, [wrapped]) };
}

/** All at once, for about the cost of one. */
export function unwrapKeys(masterKey: MasterKey, wrapped: Buffer[]): Keys {
  const decipher = createDecipheriv('aes-256-ecb', masterKey.derive('blob keys'), null).setAutoPadding(false);
  return keysIn(decipher.update(Buffer.concat(wrapped)));
}

function keysIn(bytes: Buffer): Keys {
  return (index) => bytes.subarray(KEY_BYTES * index, KEY_BYTES * (index + 1));
}
