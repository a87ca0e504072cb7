/** mailauth's DKIM verifier without the work whose results we do not read. Every check is still its own. */
import type { BinaryToTextEncoding } from 'node:crypto';
import { SimpleHash } from 'mailauth/lib/dkim/body/simple.js';
import { DkimVerifier, type SignatureHeader } from 'mailauth/lib/dkim/dkim-verifier.js';

const TAB = 0x09;
const CR = 0x0d;
const LF = 0x0a;
const SPACE = 0x20;

/** Must be given the body in whole lines that end in CRLF. */
export class LeanDkimVerifier extends DkimVerifier {
  override addBodyHash(canonicalization: string, algorithm: string, length: number | ''): string {
    // The original keeps a hash that it finds, and reads those of shorter lengths from it.
    const whole = `relaxed:${algorithm}:`;
    if (canonicalization === 'relaxed')
      this.bodyHashes.getOrInsertComputed(whole, () => new RelaxedBodyHash(algorithm));
    return super.addBodyHash(canonicalization, algorithm, length);
  }

  /** The original also hashes the signature, to give the result an id. */
  override baseResult({ signingDomain }: SignatureHeader) {
    return { signingDomain };
  }
}

/**
 * RFC 6376 section 3.4.4: the simple form of the body once its white space is reduced. mailauth's own
 * allocates and hashes line by line, which a large body of short lines turns into many seconds.
 */
export class RelaxedBodyHash extends SimpleHash {
  override update(lines: Buffer): void {
    super.update(reduceWhiteSpace(lines));
  }

  /** Only in the relaxed form does an empty body stay empty. */
  override digest(): Buffer;
  override digest(encoding: BinaryToTextEncoding): string;
  override digest(encoding?: BinaryToTextEncoding): Buffer | string {
    if (this.canonicalizedLength === 0 && this.remainder.length === 0) this.digestValue ??= this.bodyHash.digest();
    return encoding ? super.digest(encoding) : super.digest();
  }
}

function reduceWhiteSpace(lines: Buffer): Buffer {
  if (!lines.includes(SPACE) && !lines.includes(TAB)) return lines;

  const reduced = Buffer.allocUnsafe(lines.length);
  let length = 0;
  let owesSpace = false;
  for (let at = 0; at < lines.length; at++) {
    const byte = lines[at] ?? 0;
    if (byte === SPACE || byte === TAB) {
      owesSpace = true;
      continue;
    }
    if (owesSpace && !(byte === CR && lines[at + 1] === LF)) reduced[length++] = SPACE;
    owesSpace = false;
    reduced[length++] = byte;
  }
  return reduced.subarray(0, length);
}
