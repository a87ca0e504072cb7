import { hash } from 'node:crypto';
import { decodeExactly } from './base64-lines.ts';

/** Parts of this size and more are blobs of their own, so that a forwarded attachment is stored once. */
export const LARGE_BYTES = 128 * 1024;

export interface Content {
  bytes: Buffer;
  /** Stretches that other content may share, such as a message's attachments. In order, and not overlapping. */
  stretches?: { start: number; end: number }[];
}

/** Another blob that belongs at offset `at` of this one's own bytes; with `lineLength`, as lines of base64. */
export interface PartLink {
  at: number;
  hash: string;
  lineLength?: number;
}

/** What is stored under a hash. */
export interface Piece {
  hash: string;
  ownBytes: Buffer;
  parts: PartLink[];
}

export function hashOf(bytes: Buffer): string {
  return hash('sha256', bytes);
}

/** Cuts the large stretches out of `content`. The first piece is what remains, under the hash of the whole. */
export async function splitContent({ bytes, stretches = [] }: Content, wholeHash: string): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const parts: PartLink[] = [];
  const remains: Buffer[] = [];
  let position = 0;
  let at = 0;
  for (const stretch of stretches) {
    const large = withoutTrailingLineEnds(bytes.subarray(stretch.start, stretch.end));
    if (large.length < LARGE_BYTES || large.length === bytes.length) continue;
    const decoded = await decodeExactly(large);
    const ownBytes = decoded?.bytes ?? large;
    const piece = { hash: hashOf(ownBytes), ownBytes, parts: [] };
    remains.push(bytes.subarray(position, stretch.start));
    at += stretch.start - position;
    position = stretch.start + large.length;
    parts.push({ at, hash: piece.hash, ...(decoded && { lineLength: decoded.lineLength }) });
    pieces.push(piece);
  }
  const ownBytes = parts.length === 0 ? bytes : Buffer.concat([...remains, bytes.subarray(position)]);
  return [{ hash: wholeHash, ownBytes, parts }, ...pieces];
}

function withoutTrailingLineEnds(bytes: Buffer): Buffer {
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0x0d && byte !== 0x0a) + 1);
}
