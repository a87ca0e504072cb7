export function packFeatures(features: Int32Array): Buffer {
  return Buffer.from(features.buffer, features.byteOffset, features.byteLength);
}

/** Copies, since the bytes need not be aligned. */
export function unpackFeatures(bytes: Buffer): Int32Array {
  return new Int32Array(Uint8Array.from(bytes).buffer);
}
