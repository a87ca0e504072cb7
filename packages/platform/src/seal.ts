/** Authenticated encryption, by AES-256-GCM. */
import { createCipheriv, createDecipheriv, type DecipherGCM, type KeyObject } from 'node:crypto';
import { sweepAfter } from './collect-garbage.ts';

type Key = Buffer | KeyObject;

const TAG_BYTES = 16;
/** Node holds a cipher's output twice for a moment, so a large input goes through in slices. */
const SLICE_BYTES = 1 << 20;

/** The last chunk is the tag. A key must never meet the same nonce twice. */
export function seal(key: Key, nonce: Buffer, chunks: Buffer[]): Buffer[] {
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  const sealed = chunks.flatMap(slicesOf).map((slice) => cipher.update(slice));
  cipher.final();
  return [...sealed, cipher.getAuthTag()];
}

/** Throws if the bytes were changed or the key is wrong. */
export function unseal(key: Key, nonce: Buffer, sealed: Buffer): Buffer {
  const decipher = decipherFor(key, nonce, sealed);
  const plain = decipher.update(sealed.subarray(0, -TAG_BYTES));
  decipher.final();
  return plain;
}

/** As `unseal`, for bytes too large to hold twice: the result overwrites `sealed`. */
export function unsealInPlace(key: Key, nonce: Buffer, sealed: Buffer): Buffer {
  const decipher = decipherFor(key, nonce, sealed);
  const bytes = sealed.subarray(0, -TAG_BYTES);
  for (const slice of slicesOf(bytes)) {
    decipher.update(slice).copy(slice);
    sweepAfter(slice.length);
  }
  decipher.final();
  return bytes;
}

function decipherFor(key: Key, nonce: Buffer, sealed: Buffer): DecipherGCM {
  const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: TAG_BYTES });
  return decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
}

function slicesOf(bytes: Buffer): Buffer[] {
  if (bytes.length <= SLICE_BYTES) return [bytes];
  const length = Math.ceil(bytes.length / SLICE_BYTES);
  return Array.from({ length }, (_, index) => bytes.subarray(index * SLICE_BYTES, (index + 1) * SLICE_BYTES));
}
